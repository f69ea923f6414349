const LIGHT = { colorScheme: "light" };
const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const EXPLORED_FRAMES = 60;

/** Each picture of the docs, by its name: what the user does, and any unusual `window` or wish for a `jpeg`. */
export const SHOTS = {
  studio: {
    async steps({ open, select }) {
      await open();
      await select("coffee table");
    },
  },
  "look-through": {
    window: LIGHT,
    async steps({ open, select, page, waitFor }) {
      await open();
      await select("sofa");
      await page.getByRole("option", { name: /Anchor/ }).click();
      await waitFor(page.getByRole("img", { name: "The camera's photo" }));
    },
  },
  compare: {
    async steps({ open, select, press, page, waitFor }) {
      await open();
      await waitFor(page.getByRole("region", { name: "Runs" }));
      await select("armchair");
      await press("b", "r", "p", "c", "f");
      await page.getByRole("button", { name: /^Colour by/ }).click();
      await page.getByRole("menuitemradio", { name: /Distance to the truth/ }).click();
      await waitFor(page.getByRole("row", { name: "CD (mm)" }));
      await page.getByText("Measuring…").waitFor({ state: "hidden" });
    },
  },
  "inspect-views": {
    async steps({ open, select, tab, page, waitFor }) {
      await open();
      await select("sofa");
      await tab("Views");
      await waitFor(page.getByRole("list", { name: "Chosen views" }));
    },
  },
  "inspect-layout": {
    window: { viewport: { width: 1440, height: 1080 } },
    async steps({ open, select, tab, button, page, waitFor }) {
      await open();
      await select("armchair");
      await tab("Layout");
      await page.getByRole("slider", { name: "Iteration" }).fill("0");
      await button("Show the render and the residuals").click();
      await waitFor(page.getByRole("img", { name: "Depth residual" }));
    },
  },
  phone: {
    window: PHONE,
    steps: ({ open }) => open(),
  },
  correct: {
    async steps({ open, button, page, waitFor }) {
      await open();
      await button("Correct").click();
      await waitFor(page.locator(".points-view canvas[data-complete]"));
    },
  },
  "explore-studio": {
    async steps({ start, button, page, waitFor }) {
      await start();
      await button("explore").click();
      await page.getByLabel("Size").selectOption("160x90");
      // A viewport that followed every frame would take the run's processor.
      const hidden = await page.addStyleTag({ content: ".viewport { display: none }" });
      await button("Explore a procedural room").click();
      const status = page.getByRole("status", { name: "Exploration" });
      while (!(Number(/\d+/.exec(await status.innerText())?.[0]) >= EXPLORED_FRAMES)) {
        await page.waitForTimeout(500);
        await waitFor(status);
      }
      await button("Pause").click();
      await waitFor(status.getByText(/Paused/));
      await hidden.evaluate((style) => style.remove());
      await waitFor(page.locator("canvas[data-complete]"));
    },
  },
};

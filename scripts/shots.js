const LIGHT = { colorScheme: "light" };
const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
/** Of a thousand frames. */
const EXPLORED_SHARE = 0.21;

/** The worked example's lamp, from near its shade. docs/fusion.md has the command that makes the `--project`. */
async function lampShade(rule, { open, tab, press, page }) {
  await page.setViewportSize({ width: 1280, height: 800 });
  await open();
  await atRest(page);
  await page.getByRole("region", { name: "Objects" }).getByText("floor lamp", { exact: true }).dblclick();
  await press("p", "c");
  await tab("Fusion");
  await page.getByRole("region", { name: "floor lamp" }).getByText(rule).waitFor({ timeout: 30_000 });
  await page.getByLabel("Hide other objects").check({ timeout: 30_000 });
  for (const [button, down] of [
    ["left", -35],
    ["right", 140],
  ]) {
    await atRest(page);
    await page.mouse.move(800, 420);
    await page.mouse.down({ button });
    await page.mouse.move(800, 420 + down, { steps: 2 });
    await page.mouse.up({ button });
  }
  await atRest(page);
  await page.mouse.move(597, 330);
  for (let notch = 0; notch < 4; notch++) await page.mouse.wheel(0, -120);
}

async function atRest(page) {
  const frames = () => page.locator("canvas[data-complete=true]").getAttribute("data-frames");
  let before;
  do {
    before = await frames();
    await page.waitForTimeout(1500);
  } while (before !== (await frames()));
}

/** Each picture of the docs, by its name: what the user does, and any unusual `window` or wish for a `jpeg`. */
export const SHOTS = {
  "first-screen": {
    async steps({ start, button, waitFor }) {
      await start();
      await waitFor(button("Living room"));
    },
  },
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
      await page.getByRole("option", { name: /, Anchor$/ }).click();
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
  fusion: {
    jpeg: true,
    async steps({ open, tab, press, page, waitFor }) {
      await open();
      await press("c", "p");
      await tab("Fusion");
      await page.getByRole("region", { name: "Fusion" }).getByRole("button", { name: "armchair" }).click();
      await waitFor(page.getByRole("region", { name: "Heat map" }));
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
      await page.waitForFunction(
        (share) => document.querySelector("progress")?.value >= share,
        EXPLORED_SHARE,
      );
      await button("Pause").click();
      await waitFor(status.getByText(/Paused/));
      await hidden.evaluate((style) => style.remove());
      await waitFor(page.locator("canvas[data-complete]"));
    },
  },
  "fusion-ghost": {
    jpeg: true,
    async steps(hands) {
      await lampShade("MultiDiffusion", hands);
      await hands.page.getByRole("combobox", { name: "Map" }).selectOption("None");
      await hands.button("Helper 2").click();
    },
  },
  "fusion-cell": {
    jpeg: true,
    async steps(hands) {
      const { page, button } = hands;
      await lampShade("MultiDiffusion", hands);
      await page.getByRole("combobox", { name: "Map" }).selectOption("Who is furthest off");
      await page.getByRole("slider", { name: "Sampling step" }).fill("0");
      await button("Go to the hottest cell").click();
      for (const [name, at] of Object.entries({ x: "3", y: "13", z: "6" }))
        await page.getByRole("spinbutton", { name, exact: true }).fill(at);
      await page.getByRole("region", { name: "Cell" }).evaluate((section) => section.scrollIntoView());
    },
  },
  "fusion-consensus": {
    jpeg: true,
    async steps(hands) {
      const { page } = hands;
      await lampShade("Sign consensus", hands);
      await page.getByRole("combobox", { name: "Map" }).selectOption("Who was rejected");
      await page.getByRole("slider", { name: "Above" }).fill("0.3");
      await page.getByRole("img", { name: /^Distance from/ }).scrollIntoViewIfNeeded();
    },
  },
};

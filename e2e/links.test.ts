import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, test } from "@playwright/test";
import { expectAccessible } from "./support/accessible.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { Studio } from "./support/studio.ts";

const OPEN = { "access-control-allow-origin": "*" };
const ANSWERS = {
  "/download?id=1&key=2": (response) => response.writeHead(200, OPEN).end(readFileSync(FIXTURES.project)),
  "/tiny%20room.zip": (response) => response.writeHead(200, OPEN).end(readFileSync(FIXTURES.zip)),
  "/no-cors.zip": (response) => response.end(readFileSync(FIXTURES.zip)),
  "/share.zip": (response) =>
    response.writeHead(200, { ...OPEN, "content-type": "text/html" }).end("Sign in"),
  "/slow.zip": (response) =>
    response.writeHead(200, { ...OPEN, "content-length": 4e6 }).write(Buffer.alloc(1e6)),
};

// Another site, on another port. The browser logs a refused request as an error, so this test does not watch the console.
test("a link opens a project or a capture from another site, or says why it cannot", async ({
  page,
}, info) => {
  const asked = [];
  const server = createServer(({ url, headers }, response) => {
    asked.push({ url, referer: headers.referer, cookie: headers.cookie });
    (ANSWERS[url] ?? (() => response.writeHead(404, OPEN).end()))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const other = `http://127.0.0.1:${server.address().port}`;
  await page.context().addCookies([{ name: "secret", value: "1", url: other }]);
  const studio = new Studio(page, info);
  const follow = async (query) => {
    await page.goto(`./?${query}`);
    await page.addStyleTag({ content: ".viewport { display: none }" });
  };
  try {
    for (const [query, message] of [
      [`url=${other}/missing.zip`, /missing.zip could not be opened.*404/],
      [`url=${other}/no-cors.zip`, /CORS/],
      [`url=${other}/share.zip`, /a web page, not a file/],
      ["sample=<b>attic</b>", /no "<b>attic<\/b>".*living, dining/],
    ]) {
      await follow(query);
      await expect(studio.alert).toContainText(message);
      await expect(studio.button("Open folder")).toBeVisible();
    }

    await test.step("a download shows its progress, and can be cancelled", async () => {
      await follow(`url=${encodeURIComponent(`${other}/slow.zip`)}`);
      const notice = page.getByRole("region", { name: "Download" });
      await expect(notice).toContainText(/slow.zip from 127.0.0.1.*of 4.0 MB/);
      await expectAccessible(page);
      await studio.button("Cancel").click();
      await expect(notice).toBeHidden();
      await expect(studio.alert).toBeHidden();
    });

    await test.step("a project needs no ending, and the link goes when it is closed", async () => {
      await follow(`url=${other}/download?id=1&key=2`);
      await expect(studio.objects).toHaveCount(2);
      await expect(page).toHaveURL(/url=/);
      await studio.button("Recent").click();
      await studio.button("Close this work").click();
      await expect(page).toHaveURL(/\/studio\/$/);
    });

    await follow(`url=${other}/tiny%20room.zip`);
    await expect(page.getByRole("banner")).toContainText("tiny room");
    await expect(page.getByRole("listbox", { name: "Frames" }).getByRole("option").first()).toBeVisible();
    expect(asked).toHaveLength(6);
    expect(asked.filter(({ referer, cookie }) => referer || cookie)).toEqual([]);
  } finally {
    server.close().closeAllConnections();
  }
});

import { once } from "node:events";
import { createServer } from "node:http";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fetchFile, fileNameOf } from "./fetch-file.ts";

const ZIP = `PK\x03\x04${"x".repeat(996)}`;
const ANSWERS = {
  "/my%20room.zip": (response) => response.end(ZIP),
  "/download": (response) => response.end(ZIP),
  "/private": (response) => response.writeHead(403).end(),
  "/page": (response) => response.writeHead(200, { "content-type": "text/html" }).end("Sign in"),
  "/untyped-page": (response) => response.end("\n<!DOCTYPE html><p>Sign in"),
  "/pointer": (response) => response.end("version https://git-lfs.github.com/spec/v1\n"),
  "/empty": (response) => response.end(),
  "/huge": (response) => response.writeHead(200, { "content-length": 3e9 }).write(ZIP),
  "/endless": (response) => response.write(ZIP),
  "/cut": (response) =>
    response.writeHead(200, { "content-length": 5000 }).write(ZIP, () => response.socket.end()),
  "/hang-up": (response) => response.socket.destroy(),
};
const server = createServer(({ url }, response) =>
  (ANSWERS[url] ?? (() => response.writeHead(404).end()))(response),
);
const at = (path) => new URL(path, `http://127.0.0.1:${server.address().port}`);

beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

test("a file comes whole, with its name and its progress", async () => {
  const progress = [];
  const file = await fetchFile(at("/my room.zip"), { onProgress: (...bytes) => progress.push(bytes) });
  expect([file.name, await file.text(), progress.at(-1)]).toEqual(["my room.zip", ZIP, [1000, 1000]]);
});

test("a zip at an address with no ending gets one", async () => {
  expect((await fetchFile(at("/download"))).name).toBe("download.zip");
});

test.each([
  ["/missing", /answered 404. There is no such file/],
  ["/private", /not public/],
  ["/page", /a web page, not a file/],
  ["/untyped-page", /a web page, not a file/],
  ["/pointer", /Git LFS pointer/],
  ["/empty", /is empty/],
  ["/huge", /larger than 2 GB/],
  ["/cut", /broke off/],
  ["/hang-up", /could not be reached.*CORS/],
  ["data:text/plain,hello", /must start with https/],
])("%s is refused with its cause", async (path, message) => {
  await expect(fetchFile(at(path))).rejects.toThrow(message);
});

test("a file of unknown size stops at the limit", async () => {
  await expect(fetchFile(at("/endless"), { maxBytes: 999 })).rejects.toThrow(/limit for a link/);
});

test("a cancelled download ends with the signal's reason", async () => {
  const controller = new AbortController();
  const fetching = fetchFile(at("/endless"), {
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await expect(fetching).rejects.toMatchObject({ name: "AbortError" });
});

test("a name survives its address, and never holds a folder", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (stem) => {
      const name = fileNameOf(at(`/files/${encodeURIComponent(stem)}.zip?token=1`));
      expect(name).toBe(`${stem.replace(/[/\\]/g, "-")}.zip`);
    }),
    { seed: 1 },
  );
  expect(fileNameOf(at("/100%+a&b.zip"))).toBe("100%+a&b.zip");
});

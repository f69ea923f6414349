import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { at, put } from "../testing/command.ts";
import { studioServer } from "./studio-server.ts";

await put(".", {
  "studio/index.html": "<head></head>",
  "studio/assets/engine.wasm": "wasm",
  "studio-secret.txt": "secret",
  'my "idea".js': "idea",
});
const server = studioServer(at("studio"), [at('my "idea".js')]);
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => server.close());

async function ask(path, headers) {
  const [response] = await once(
    get({ host: "127.0.0.1", port: server.address().port, path, headers }),
    "response",
  );
  return [response.statusCode, response.headers["content-type"], await text(response)];
}

test("the page names the extensions, whatever its link says, and files have their types", async () => {
  const [, , page] = await ask("/?extension=other.js");
  const [, url] = page.match(/content="([^" ]*)" \/>/);
  expect(await ask(`/${url}`)).toEqual([200, expect.stringContaining("text/javascript"), "idea"]);
  expect(await ask("/assets/engine.wasm", { range: "bytes=3-1" })).toEqual([200, "application/wasm", "wasm"]);
});

test.each([
  "/../studio-secret.txt",
  "/%2e%2e/studio-secret.txt",
  "/..%5cstudio-secret.txt",
  "/extensions/0/../../../studio-secret.txt",
  "/%zz",
  "/pack/gone.onnx",
])("%s is not found", async (path) => expect((await ask(path))[0]).toBe(404));

test("it answers only to this machine's own names", async () => {
  expect([
    (await ask("/", { host: "example.test" }))[0],
    (await ask("/", { host: "localhost:9" }))[0],
  ]).toEqual([403, 200]);
});

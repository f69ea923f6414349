import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";

const PATH = "/some/path/";
const CHUNK_BYTES = 32 * 1024;
const TEXT_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export interface Line {
  bitsPerSecond: number;
  roundTripMilliseconds: number;
}

export interface Host {
  url: string;
  /** Each file that was sent in full, and its bytes on the wire. */
  sent: { name: string; bytes: number }[];
  close(): void;
}

/**
 * A plain static host on loopback, which gzips text as GitHub Pages does. All its answers share one `line`: the
 * browser's own throttling misses a worker's requests. `workerPrelude` runs first in every worker.
 */
export async function slowHost(folder: string, line?: Line, workerPrelude = ""): Promise<Host> {
  const files = new Map<string, Buffer>();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const prelude = Buffer.from(/\.worker-.*\.js$/.test(path) ? workerPrelude : "");
    const bytes = Buffer.concat([prelude, readFileSync(path)]);
    files.set(
      relative(folder, path).replaceAll("\\", "/"),
      extname(path) in TEXT_TYPES ? gzipSync(bytes) : bytes,
    );
  }
  const sent: Host["sent"] = [];
  let freeAt = 0;
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.slice(PATH.length).replace(/\?.*/, "") || "index.html";
    const [body, text] = [files.get(name), TEXT_TYPES[extname(name)]];
    if (!body) return void response.writeHead(404).end();
    await setTimeout(line?.roundTripMilliseconds ?? 0);
    response.writeHead(200, {
      "content-length": body.length,
      "cache-control": "max-age=600",
      ...(text && { "content-type": text, "content-encoding": "gzip" }),
      ...(name.endsWith(".wasm") && { "content-type": "application/wasm" }),
    });
    freeAt = Math.max(freeAt, performance.now());
    for (let at = 0; at < body.length && !response.destroyed; at += CHUNK_BYTES) {
      const chunk = body.subarray(at, at + CHUNK_BYTES);
      if (line) {
        freeAt += (chunk.length * 8000) / line.bitsPerSecond;
        await setTimeout(Math.max(0, freeAt - performance.now()));
      }
      response.write(chunk);
    }
    response.end(() => sent.push({ name, bytes: body.length }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`,
    sent,
    close: () => server.close().closeAllConnections(),
  };
}

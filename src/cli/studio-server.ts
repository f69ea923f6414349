import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import { basename, join } from "node:path";
import sirv from "sirv";
import { EXTENSIONS_META } from "../studio/extensions-meta.ts";

/** A page elsewhere could point a name of its own at this machine, and read the user's extensions. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Serves the files that the folder holds now, and the extensions. No request's path is ever looked up on disk. */
export function studioServer(folder: string, extensions: readonly string[]): Server {
  const files = sirv(folder, { etag: true, maxAge: 0 });
  const urls = extensions.map((path, i) => `extensions/${i}/${encodeURIComponent(basename(path))}`);
  const page = async (): Promise<string> =>
    (await readFile(join(folder, "index.html"), "utf8")).replace(
      "</head>",
      `<meta name="${EXTENSIONS_META}" content="${urls.join(" ")}" /></head>`,
    );
  // These are read for each request, so that reloading the page runs an edited extension.
  const fresh = new Map<string, [type: string, read: () => Promise<string>]>([
    ["/", ["text/html", page]],
    ["/index.html", ["text/html", page]],
  ]);
  for (const [i, url] of urls.entries())
    fresh.set(`/${url}`, ["text/javascript", () => readFile(extensions[i], "utf8")]);

  return createServer((request, response) => {
    if (!OWN_HOST.test(request.headers.host ?? ""))
      return void response.writeHead(403).end("Open it as localhost.");
    const [type, read] = fresh.get(request.url?.split("?")[0] ?? "") ?? [];
    // The studio asks for no ranges, and sirv throws on one that runs backwards.
    delete request.headers.range;
    if (!read) return files(request, response);
    read().then(
      (text) =>
        response
          .writeHead(200, { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-store" })
          .end(text),
      () => response.writeHead(404).end(),
    );
  });
}

import { EXTENSIONS_META } from "./extensions-meta.ts";

/** Only the page's own markup names code to load. A link, a capture or a project cannot. */
export function extensionUrls(): string[] {
  const urls = document
    .querySelector<HTMLMetaElement>(`meta[name="${EXTENSIONS_META}"]`)
    ?.content.match(/\S+/g);
  return urls?.map((url) => new URL(url, document.baseURI).href) ?? [];
}

export function extensionNames(urls = extensionUrls()): string[] {
  return urls.map((url) => decodeURIComponent(url.slice(url.lastIndexOf("/") + 1)));
}

/** The page and the engine's worker each load them. With none, it fetches nothing. */
export async function loadExtensions(urls: string[]): Promise<void> {
  for (const [i, name] of extensionNames(urls).entries()) {
    const { loadExtension } = await import("../pipeline/extensions.ts");
    await loadExtension(name, urls[i]);
  }
}

export type Link = { sample: string } | { url: string };

/** What a page's query asks for. An address that was pasted after `url=` as it stood keeps its own query. */
export function readLink(search: string): Link | undefined {
  const pasted = /[?&]url=(https?:\/\/.*)/i.exec(search);
  if (pasted) return { url: pasted[1] };
  const query = new URLSearchParams(search);
  const [url, sample] = [query.get("url"), query.get("sample")];
  if (url !== null) return { url };
  return sample === null ? undefined : { sample };
}

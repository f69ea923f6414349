/** The browser keeps a download in memory or in temporary space, so larger files are better dropped. */
export const MAX_LINKED_BYTES = 2e9;

export interface Fetching {
  signal?: AbortSignal;
  maxBytes?: number;
  /** `total` is absent where the server does not tell it. */
  onProgress?(received: number, total?: number): void;
}

/** Downloads a file as a stranger would: with no cookie and no referrer. Its errors say what the user can do. */
export async function fetchFile(
  url: URL,
  { signal, maxBytes = MAX_LINKED_BYTES, onProgress }: Fetching = {},
): Promise<File> {
  if (!/^https?:$/.test(url.protocol))
    throw new Error("A link's address must start with https:// or http://.");
  const failing =
    (message: string) =>
    (cause: unknown): never => {
      signal?.throwIfAborted();
      throw new Error(message, { cause });
    };
  // The site's own host may need its cookie to answer at all.
  const response = await fetch(url, {
    signal,
    credentials: "same-origin",
    referrerPolicy: "no-referrer",
  }).catch(
    // A page is never told which of these it was.
    failing(
      `${url.host} could not be reached, or does not let other sites read its files (CORS). Download the file, and drop it here.`,
    ),
  );
  const { status, headers, body } = response;
  const refuse = async (message: string): Promise<never> => {
    await body?.cancel();
    throw new Error(message);
  };
  if (!response.ok || !body) return refuse(`${url.host} answered ${status}. ${adviceFor(status)}`);
  if (headers.get("content-type")?.includes("html")) return refuse(WEB_PAGE);
  const tooLarge = `It is larger than ${maxBytes / 1e9} GB, which is the limit for a link. Download it, and drop it here.`;
  const total = Number(headers.get("content-length")) || undefined;
  if (total && total > maxBytes) return refuse(tooLarge);

  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      received += chunk.length;
      if (received > maxBytes) return next.error(new Error(tooLarge));
      // Of a compressed answer, the header counts fewer bytes than arrive.
      onProgress?.(received, total && received <= total ? total : undefined);
      next.enqueue(chunk);
    },
  });
  const blob = await new Response(body.pipeThrough(counter))
    .blob()
    .catch((cause) => failing(received > maxBytes ? tooLarge : "The download broke off. Try again.")(cause));
  if (blob.size === 0) throw new Error("The file is empty.");
  const start = await blob.slice(0, 100).text();
  if (/^\s*<(!doctype|html|head|body|\?xml)/i.test(start)) throw new Error(WEB_PAGE);
  if (start.startsWith("version https://git-lfs"))
    throw new Error("It is a Git LFS pointer, not the file. Use the address that downloads the file itself.");
  const name = fileNameOf(url);
  // Captures are known by their ending, which the address of a download often lacks.
  const isUnnamedZip = start.startsWith("PK") && !/\.(zip|r3d|roomwright)$/i.test(name);
  return new File([blob], isUnnamedZip ? `${name}.zip` : name);
}

const WEB_PAGE = "The address gives a web page, not a file. Use the address that downloads the file itself.";

function adviceFor(status: number): string {
  if (status === 404 || status === 410) return "There is no such file.";
  if (status === 401 || status === 403) return "The file is not public. Download it, and drop it here.";
  return "Try again later.";
}

/** The last part of its path, or else its host. */
export function fileNameOf({ pathname, hostname }: URL): string {
  const last = pathname.split("/").findLast(Boolean) ?? hostname;
  // Unlike decodeURIComponent, this does not throw on a stray percent sign.
  const decoded = new URLSearchParams(`name=${last.replace(/[+&]/g, encodeURIComponent)}`).get(
    "name",
  ) as string;
  return decoded.replace(/[/\\]/g, "-");
}

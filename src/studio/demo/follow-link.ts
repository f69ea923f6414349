import { isSampleKey, SAMPLE_KEYS } from "../../procedural/samples/catalogue.ts";
import { named } from "../files/picked-files.ts";
import { openFiles } from "../state/file-actions.ts";
import { showError, useStudio } from "../state/store.ts";
import { downloadAndOpen, selectWork } from "./download.ts";
import { fileNameOf } from "./fetch-file.ts";
import { readLink } from "./read-link.ts";
import { showSample } from "./show-sample.ts";

// The address stays, to be shared or reloaded, until the user closes its work or opens another.
useStudio.subscribe((now, before) => {
  const earlier = selectWork(before);
  if (earlier && earlier !== selectWork(now) && readLink(location.search))
    history.replaceState(null, "", location.pathname);
});

/** Opens what the page's address names. */
export async function followLink(): Promise<void> {
  const link = readLink(location.search);
  if (!link) return;
  await ("sample" in link ? openLinkedSample(link.sample) : openLinkedFile(link.url));
}

async function openLinkedSample(key: string): Promise<void> {
  if (isSampleKey(key)) await showSample(key);
  else
    showError("The link names no sample", `There is no "${key}". The samples are ${SAMPLE_KEYS.join(", ")}.`);
}

async function openLinkedFile(address: string): Promise<void> {
  if (!address || !URL.canParse(address, location.href))
    return showError("The link names no file", `"${address}" is not a web address.`);
  const url = new URL(address, location.href);
  await downloadAndOpen(fileNameOf(url), url, (file) => openFiles(named([{ path: file.name, file }])));
}

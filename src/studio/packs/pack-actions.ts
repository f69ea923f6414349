import { basename, dirname } from "pathe";
import { create } from "zustand";
import type { ConvertedManifest } from "../../flow/packs/converted/manifest.ts";
import { checkPackFiles, MANIFEST, readManifest } from "../../flow/packs/manifest.ts";
import { withPack } from "../../pipeline/with-pack.ts";
import type { Picked } from "../engine/source.ts";
import { chooseSettings } from "../state/run-actions.ts";
import { selectSettings, useStudio } from "../state/store.ts";
import type { Capacity } from "./pack-fit.ts";
import { bytesOf, listStoredPacks, removeStoredPack, storePack } from "./stored-packs.ts";
import { forgetShapes } from "./stored-shapes.ts";

interface Packs {
  stored: ConvertedManifest[];
  /** Present while the dialog is open. */
  capacity?: Capacity;
  /** The pack that the dialog describes, where that is not the built-in one. It has `files` until it is stored. */
  viewed?: { pack: ConvertedManifest; files?: File[] };
  /** The share of the files that has been copied. */
  copied?: number;
  problem?: string;
}

const REMEMBERED = "roomwright-pack";

export const usePacks = create<Packs>(() => ({ stored: [] }));
const { getState, setState } = usePacks;

/** Lists the stored packs, and chooses again the one that the last visit chose. */
export async function restorePacks(): Promise<void> {
  const stored = await listStoredPacks();
  setState({ stored });
  const { id, distilled } = JSON.parse(localStorage.getItem(REMEMBERED) ?? "{}");
  if (stored.some((pack) => pack.id === id))
    useStudio.setState(({ settings }) => ({ settings: withPack(settings, id, distilled) }));
}

export function choosePack(id: string, distilled: boolean): void {
  localStorage.setItem(REMEMBERED, JSON.stringify({ id, distilled }));
  chooseSettings(withPack(selectSettings(useStudio.getState()), id, distilled));
}

export async function openPackDialog(): Promise<void> {
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  const studio = useStudio.getState();
  const capacity = {
    software: Boolean(studio.adapter?.software),
    readsHalves: Boolean(adapter?.features.has("shader-f16")),
    buffer: adapter?.limits.maxBufferSize ?? 0,
    disk: quota - usage,
  };
  setState({ capacity });
  viewPack(getState().stored.find(({ id }) => id === selectSettings(studio).pack));
}

export const closePackDialog = (): void => setState({ capacity: undefined });
export const viewPack = (pack?: ConvertedManifest): void =>
  setState({ viewed: pack && { pack }, problem: undefined });

/** Checks a folder, and shows what its pack needs. Nothing is copied yet. */
export function inspectFolder({ name, files }: Picked): Promise<void> {
  return reporting(async () => {
    const manifests = files.filter(({ path }) => basename(path) === MANIFEST);
    if (manifests.length > 1) throw new Error(`${name} holds several packs. Choose the folder of one.`);
    if (manifests.length === 0)
      throw new Error(`${name} has no ${MANIFEST}. Checkpoints are first converted with roomwright pack.`);
    const own = files
      .filter(({ path }) => dirname(path) === dirname(manifests[0].path))
      .map(({ file }) => file);
    const pack = await readManifest(() => bytesOf(manifests[0].file));
    if (pack.kind === "built-in")
      throw new Error(`${name} is a pack of the built-in kind, which only the command can swap.`);
    const needed = [manifests[0].file];
    await checkPackFiles(pack, async (wanted) => {
      const file = own.find((other) => other.name === wanted);
      if (!file) throw new Error("it is missing.");
      needed.push(file);
      return file.size;
    });
    setState({
      viewed: { pack, files: getState().stored.some(({ id }) => id === pack.id) ? undefined : needed },
    });
  });
}

export function chooseViewedPack(distilled: boolean): Promise<void> {
  return reporting(async () => {
    const { pack, files } = getState().viewed ?? {};
    if (pack && files) {
      setState({ copied: 0 });
      try {
        await storePack(pack.id, files, (done) => setState({ copied: done / files.length }));
      } finally {
        setState({ copied: undefined, stored: await listStoredPacks() });
      }
    }
    closePackDialog();
    choosePack(pack?.id ?? "", distilled);
  });
}

export function removePack(id: string): Promise<void> {
  return reporting(async () => {
    await removeStoredPack(id);
    await forgetShapes();
    setState({ stored: await listStoredPacks() });
    // A result on view keeps its settings, and no run starts unasked.
    useStudio.setState(({ settings }) => ({
      settings: settings.pack === id ? withPack(settings, "") : settings,
    }));
    await openPackDialog();
  });
}

function reporting(work: () => Promise<void>): Promise<void> {
  setState({ problem: undefined });
  return work().catch(({ message }: Error) => setState({ problem: message }));
}

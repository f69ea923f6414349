import { type Checkpoint, CheckpointError, type RandomAccessFile } from "./checkpoint.ts";
import { openSafetensors } from "./open-safetensors.ts";
import { openTorch } from "./open-torch.ts";

/** What a failed download leaves in a checkpoint's place. */
const STAND_INS: [RegExp, string][] = [
  [/^$/, "it is empty"],
  [/^version https:\/\/git-lfs/, "it is a Git LFS pointer. Run git lfs pull to get the file itself"],
  [/^\s*<|^Access to model|^Invalid /, "it is a server's answer, saved in place of the download"],
];

/** Opens a torch checkpoint or a safetensors file, whatever its name. */
export async function openCheckpoint(file: RandomAccessFile): Promise<Checkpoint> {
  const start = String.fromCharCode(...(await file.read(0, 64)));
  if (start.startsWith("PK\x03\x04")) return openTorch(file);
  if (start.slice(4, 9) === "\0\0\0\0{") return openSafetensors(file);
  const reason = STAND_INS.find(([pattern]) => pattern.test(start))?.[1];
  throw new CheckpointError(file.name, reason ?? "it is neither a torch checkpoint nor safetensors");
}

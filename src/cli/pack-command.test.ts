import { existsSync } from "node:fs";
import { cp, readdir, readFile, rm, truncate, writeFile } from "node:fs/promises";
import { expect, test, vi } from "vitest";
import { shapesOf, TINY_SIZES, writeRandomCheckpoints } from "../testing/random-checkpoints.ts";
import { temporaryFolder } from "../testing/temporary-folder.ts";
import { writeTinyCheckpoints } from "../testing/tiny-checkpoints.ts";
import { openPackPath } from "./open-pack-path.ts";
import { packCommand } from "./pack-command.ts";

const at = await temporaryFolder();
const log = vi.spyOn(console, "log").mockImplementation(() => {});
await writeTinyCheckpoints(at("download", "checkpoints"), "sam3d");
await writeFile(at("download", "LICENSE"), "SAM License\nIts terms.");
await writeFile(at("sizes.json"), JSON.stringify(TINY_SIZES));

const pack = (folder, out, flags, signal = new AbortController().signal) =>
  packCommand(at(folder), { out: at(out), precision: "fp16", config: at("sizes.json"), ...flags }, signal);

test("a download, or its folder of checkpoints, becomes the same pack, with its licence", async () => {
  await pack("download", "pack");
  await pack("download/checkpoints", "same");
  await pack("download", "wide", { precision: "fp32" });
  const [half, same, wide] = await Promise.all(
    ["pack", "same", "wide"].map((name) => openPackPath(at(name), {})),
  );
  expect(same.id).toBe(half.id);
  expect(wide.id).not.toBe(half.id);
  expect(await readFile(at("same", "LICENSE"), "utf8")).toBe("SAM License\nIts terms.");
  expect(log.mock.lastCall[0]).toMatch(/^Wrote SAM 3D Objects to .*wide: \d+ graphs/);
  await expect(pack("download", "pack")).rejects.toThrow(/pack\.json already exists/);

  await truncate(at("same", "mesh-decoder-in.onnx"), 100);
  await expect(openPackPath(at("same"), {})).rejects.toThrow(
    /mesh-decoder-in\.onnx cannot be used: it has 100 bytes/,
  );
});

test("another project's licence is not taken for the weights'", async () => {
  await writeTinyCheckpoints(at("download", "trellis"), "trellis");
  await pack("download/trellis", "trellis");
  await rm(at("download", "trellis"), { recursive: true });
  expect(await readdir(at("trellis"))).not.toContain("LICENSE");
  expect(await readFile(at("trellis", "NOTICE.txt"), "utf8")).toMatch(/MIT License/);
  expect(log.mock.calls.at(-2)[0]).toMatch(/no licence was found/);
});

const rewrite = (sizes, fixed) => (folder) =>
  writeRandomCheckpoints(folder, shapesOf("sam3d", { ...TINY_SIZES, ...sizes }), fixed);

test.each([
  [/broken has no slat_decoder_mesh\.ckpt/, (folder) => rm(`${folder}/slat_decoder_mesh.ckpt`)],
  [
    /slat_generator\.ckpt cannot be used: it is cut off/,
    (folder) => truncate(`${folder}/slat_generator.ckpt`, 50_000),
  ],
  [
    /ss_decoder\.ckpt cannot be used: input_layer\.bias is 8, and should be 4/,
    (folder) => cp(`${folder}/slat_decoder_gs.ckpt`, `${folder}/ss_decoder.ckpt`),
  ],
  [
    /ss_generator\.ckpt cannot be used: its tensor .*blocks\.1\..* has no place/,
    rewrite({ stage1: { ...TINY_SIZES.stage1, blocks: 2 } }),
  ],
  [
    /slat_generator\.ckpt cannot be used: it has no tensor .*blocks\.4\./,
    rewrite({ stage2: { ...TINY_SIZES.stage2, blocks: 4 } }),
  ],
  [
    /slat_decoder_gs\.ckpt cannot be used: offset_perturbation holds a number that is not finite/,
    rewrite({}, (_, name) => (name === "offset_perturbation" ? [0, Number.NaN] : undefined)),
  ],
  [
    /holds both .*ss_decoder\.ckpt and .*ss_decoder\.ckpt/,
    (folder) => cp(`${folder}/ss_decoder.ckpt`, `${folder}/old/ss_decoder.ckpt`),
  ],
  [/broken does not exist/, (folder) => rm(folder, { recursive: true })],
])("a wrong folder is refused, and nothing is written: %s", async (message, damage) => {
  await rm(at("broken"), { recursive: true, force: true });
  await cp(at("download", "checkpoints"), at("broken"), { recursive: true });
  await damage(at("broken"));
  await expect(pack("broken", "nothing")).rejects.toThrow(message);
  expect(existsSync(at("nothing"))).toBe(false);
});

test("sizes that cannot be are refused, and a cancelled conversion leaves nothing", async () => {
  await writeFile(at("odd.json"), JSON.stringify({ ...TINY_SIZES, dino: { ...TINY_SIZES.dino, heads: 3 } }));
  await expect(pack("download", "nothing", { config: at("odd.json") })).rejects.toThrow(
    /odd\.json.*dino: the heads must divide/,
  );
  await expect(pack("download", "nothing", {}, AbortSignal.abort(new Error("Cancelled")))).rejects.toThrow(
    "Cancelled",
  );
  expect(existsSync(at("nothing"))).toBe(false);
});

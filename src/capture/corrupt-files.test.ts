import fc from "fast-check";
import { expect, test } from "vitest";
import { openFiles, zipOf } from "../testing/capture-files.ts";
import { EVERY_FORMAT } from "../testing/room-files/every-format.ts";
import { record3d } from "../testing/room-files/phone-apps.ts";
import { testRoom } from "../testing/room-files/test-room.ts";
import { CaptureError } from "./capture.ts";

const RUNS = Number(process.env.CORRUPTION_RUNS ?? 24);
/** A library's or the language's own complaint about a value that the reader should have checked. */
const INTERNAL = /undefined|\[object|NaN/;

/** Headers are where the lengths and counts lie, so half of the damage goes there. */
const place = fc.tuple(fc.boolean(), fc.noBias(fc.nat(2 ** 30)));
const damage = fc.record({
  kind: fc.noBias(fc.constantFrom("cut", "flip", "ones", "zeros", "drop", "word", "remove")),
  place,
  bit: fc.nat(7),
  word: fc.constantFrom("-", "e999", "null", ",", "\n", " 0 ", "99999999999", '"'),
});

function damaged(content, { kind, place: [early, offset], bit, word }) {
  const bytes = Buffer.from(content);
  const at = offset % (early ? Math.min(400, bytes.length) : bytes.length);
  const end = Math.min(at + 4, bytes.length);
  return {
    cut: () => bytes.subarray(0, at),
    flip: () => bytes.fill(bytes[at] ^ (1 << bit), at, at + 1),
    ones: () => bytes.fill(255, at, end),
    zeros: () => bytes.fill(0, at, end),
    drop: () => Buffer.concat([bytes.subarray(0, at), bytes.subarray(end)]),
    word: () => Buffer.concat([bytes.subarray(0, at), Buffer.from(word), bytes.subarray(at)]),
    remove: () => undefined,
  }[kind]();
}

/** Damage may leave a valid file with other values. Those must still be fit to compute with. */
async function useAll(files) {
  const capture = await openFiles(files);
  for (const frame of capture.frames) {
    const { camera, depth } = await frame.load(400);
    expect(
      [camera.fx, camera.fy, camera.cx, camera.cy, ...camera.worldFromCamera].every(Number.isFinite),
    ).toBe(true);
    expect(depth.every((value) => value >= 0 && value < Infinity)).toBe(true);
    await frame.sparsePoints?.();
    await frame.relativeDepth?.();
  }
  await capture.truth?.();
}

const FORMS = { ...EVERY_FORMAT, "a zip": async (room) => ({ "scan.r3d": await zipOf(record3d(room)) }) };

test.each(Object.entries(FORMS))(
  "%s, cut or corrupted, opens or gives a clear error",
  async (name, write) => {
    const large = name.startsWith("ScanNet++");
    const files = await write(testRoom(large ? 256 : 16));
    // Every format shares one PNG reader, so its own files are picked more often.
    const paths = Object.keys(files).flatMap((path) => Array(/\.(png|jpg)$/.test(path) ? 1 : 8).fill(path));
    let refused = 0;
    const property = fc.asyncProperty(fc.noBias(fc.constantFrom(...paths)), damage, async (path, how) => {
      await useAll({ ...files, [path]: damaged(files[path], how) }).catch((error) => {
        if (!(error instanceof CaptureError) || INTERNAL.test(error.message.replace(/\(.*\)/, "")))
          throw error;
        refused++;
      });
    });
    await fc.assert(property, { seed: 6, numRuns: large ? RUNS / 2 : RUNS, endOnFailure: true });
    expect(refused).toBeGreaterThan(0);
  },
);

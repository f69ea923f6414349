import { mean } from "d3-array";
import { expect, test } from "vitest";
import { chair, crate, film, moved, pose } from "../../testing/layout-scenes.ts";
import { closeUps } from "./close-ups.ts";
import { compareFrame } from "./compare-frame.ts";
import { MATCH_METRES } from "./residual-ramps.ts";

test("the figures and pictures are those of a plain comparison with a render", async () => {
  const stack = film([chair, crate]);
  expect(await compareFrame(stack, 2, [chair, crate])).toMatchObject({ overlap: 1, matched: 1 });

  const nearer = moved(crate, pose([0.5, 0, 0.03]));
  const { pictures, overlap, matched, colorError } = await compareFrame(stack, 3, [chair, nearer], crate.id);
  const [seen, drawn] = [await stack.read(3), await film([chair, nearer]).read(3)];
  const own = [...seen.ids.keys()].filter((i) => seen.ids[i] === crate.id);
  const both = own.filter((i) => drawn.ids[i] === crate.id);
  const either = own.length + drawn.ids.filter((id) => id === crate.id).length - both.length;
  expect(overlap).toBeCloseTo(both.length / either, 2);
  expect(matched).toBeCloseTo(
    mean(own, (i) => +(Math.abs(drawn.depth[i] - seen.depth[i]) < MATCH_METRES)),
    2,
  );
  expect(colorError).toBeCloseTo(mean(both, (i) => Math.abs(seen.color[i * 4] - 150)) / 255, 2);

  const rgba = ({ pixels }, i) => [...pixels.subarray(i * 4, i * 4 + 4)];
  const before = both.find((i) => drawn.depth[i] < seen.depth[i] - 0.025);
  expect(rgba(pictures.photo, before)).toEqual([...rgba({ pixels: seen.color }, before).slice(0, 3), 255]);
  expect(rgba(pictures.render, before)).toEqual([150, 150, 150, 255]);
  const [red, , blue] = rgba(pictures.depth, before);
  expect(red).toBeGreaterThan(blue + 50);
  const floor = seen.ids.length - 1;
  for (const name of ["render", "color", "depth"]) expect(rgba(pictures[name], floor)[3]).toBe(0);
});

test("a close-up dims all but its object", async () => {
  const stack = film([crate]);
  const { ids, color } = await stack.read(3);
  const inner = ids.findIndex((_, i) =>
    [-402, -398, 0, 398, 402].every((step) => ids[i + step] === crate.id),
  );
  const around = (i) => ({ frame: 3, rectangle: [(i % 200) + 0.5, Math.floor(i / 200) + 0.5, 0, 0] });
  const [own, floor] = await closeUps(stack, crate.id, [inner, ids.length - 1].map(around));
  expect(own.pixels[0]).toBe(color[inner * 4]);
  expect(Math.abs(floor.pixels[0] - 0.4 * color.at(-4))).toBeLessThan(1);
});

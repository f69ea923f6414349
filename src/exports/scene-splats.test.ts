import { gunzipSync } from "node:zlib";
import createSpz from "@adobe/spz";
import { range } from "d3-array";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { SPZLoader } from "three/addons/loaders/SPZLoader.js";
import { expect, test } from "vitest";
import { boundsOf } from "../geometry/box.ts";
import { quat, vec3 } from "../geometry/transform.ts";
import { harmonicsAt } from "../io/harmonics.ts";
import { readPly } from "../io/ply.ts";
import { splatsIn } from "../io/splat-ply.ts";
import { writeSplatPly } from "../io/write-splat-ply.ts";
import { box } from "../procedural/parts.ts";
import { exported, sceneOf } from "../testing/exported.ts";
import { textPly } from "../testing/model-files.ts";

const near = (values, digits) => [...values].map((value) => expect.closeTo(value, digits));
const RED = box([0.1, 0.2, 0.3], [0, 0, 0], [255, 0, 0]);

function readByThree(ply) {
  const loader = new PLYLoader();
  const numbered = (prefix, count) => range(count).map((k) => `${prefix}_${k}`);
  loader.setCustomPropertyNameMapping({
    dc: numbered("f_dc", 3),
    size: numbered("scale", 3),
    logit: ["opacity"],
  });
  return loader.parse(ply.slice().buffer).attributes;
}

/** The user's own splats, from rows of properties. */
function assetOf(...rows) {
  const header = [
    `element vertex ${rows.length}`,
    ...Object.keys(rows[0]).map((name) => `property float ${name}`),
  ];
  const file = textPly(
    header,
    rows.map((row) => Object.values(row).join(" ")),
  );
  const { columns } = splatsIn(readPly(new TextEncoder().encode(file)));
  return { ids: [1], origin: [0, 0, 0], original: { splats: columns } };
}

const FLAT = {
  x: 1,
  y: 0,
  z: 0,
  opacity: 1,
  scale_0: -1,
  scale_1: -4,
  rot_0: 1,
  rot_1: 0,
  rot_2: 0,
  rot_3: 0,
};

test("a PLY holds logarithms, logits and harmonics", () => {
  const splat = {
    mean: [0, 0, 0],
    scale: [0.01, 0.01, 0],
    rotation: [0, 0, 0, 1],
    opacity: 0.5,
    color: [0.5, 0.5, 0.5],
  };
  const { dc, size, logit } = readByThree(writeSplatPly([splat]));
  expect([...size.array, ...logit.array, ...dc.array]).toEqual(
    near([-4.605, -4.605, -11.513, 0, 0, 0, 0], 3),
  );
});

test("splats lie on their object at its own size and place: +Y up in SPZ, and down in PLY", async () => {
  const sceneFromObject = { rotation: [0, 0, 0, 1], scale: 2, translation: [10, 1, 2] };
  const files = await exported(sceneOf([{ mesh: RED, sceneFromObject }]), { formats: ["ply", "spz"] });
  const { position, dc, logit } = readByThree(files["scene.ply"]);
  expect(boundsOf(position.array)).toEqual({
    min: near([9.9, -1.4, -2.3], 3),
    max: near([10.1, -1, -1.7], 3),
  });
  expect([...dc.array.subarray(0, 3)].map((value) => 0.5 + 0.2820948 * value)).toEqual(near([1, 0, 0], 3));
  expect(logit.array[0]).toBeGreaterThan(5);
  const packed = (await new SPZLoader().parse(files["scene.spz"].buffer)).attributes.position.array;
  expect(
    packed.filter((value, i) => !(Math.abs(value - position.array[i] * (i % 3 ? -1 : 1)) < 2e-4)),
  ).toHaveLength(0);
  expect([gunzipSync(files["scene.spz"])[4], packed.length]).toEqual([3, position.array.length]);
});

test("a turned splat keeps its long axis and its look from each side, in both files", async () => {
  const rest = Object.fromEntries(range(9).map((k) => [`f_rest_${k}`, Math.sin(k * k + 1) / 2]));
  const rotation = quat.fromAxisAngle([0, 0, 1], Math.PI / 2);
  const scene = sceneOf([
    { mesh: RED, sceneFromObject: { rotation, scale: 1, translation: [0, 0, 0] } },
    RED,
  ]);
  const files = await exported(scene, { formats: ["ply", "spz"], assets: [assetOf({ ...FLAT, ...rest })] });
  const side = vec3.normalize([1, -2, 0.7]);
  const green = (coefficient, from) =>
    range(3).reduce((sum, k) => sum + coefficient(k) * harmonicsAt(from)[k], 0);
  const before = green((k) => rest[`f_rest_${3 + k}`], side);
  const turned = vec3.transformQuat(side, rotation);

  const spz = await createSpz();
  const cloud = spz.loadSpzFromBuffer(files["scene.spz"], { to: spz.CoordinateSystem.RUB });
  expect([...cloud.positions.subarray(0, 3)]).toEqual(near([0, 1, 0], 3));
  expect(vec3.transformQuat([1, 0, 0], cloud.rotations.subarray(0, 4))).toEqual(near([0, 1, 0], 1));
  expect(green((k) => cloud.sh[k * 3 + 1], turned)).toBeCloseTo(before, 2);

  const { scalars } = readPly(files["scene.ply"]).elements.get("vertex");
  const first = (...names) => names.map((name) => scalars.get(name)[0]);
  expect(first("x", "y", "z")).toEqual(near([0, -1, 0], 5));
  expect(vec3.transformQuat([1, 0, 0], first("rot_1", "rot_2", "rot_3", "rot_0"))).toEqual(
    near([0, -1, 0], 5),
  );
  expect(green((k) => first(`f_rest_${3 + k}`)[0], vec3.multiply(turned, [1, -1, -1]))).toBeCloseTo(
    before,
    5,
  );
  expect(scalars.get("f_rest_3").subarray(1).some(Boolean)).toBe(false);
});

test("only finite values are written, and splats with two scales stay flat", async () => {
  const assets = [assetOf({ ...FLAT, x: "nan" }, { ...FLAT, opacity: "inf" }, FLAT)];
  const files = await exported(sceneOf([RED]), { formats: ["ply"], assets });
  const { count, scalars } = readPly(files["scene.ply"]).elements.get("vertex");
  expect([count, scalars.size]).toEqual([2, 14]);
  expect([...scalars.values()].every((column) => column.every(Number.isFinite))).toBe(true);
  expect(Math.exp(scalars.get("scale_2")[0])).toBeLessThan(1e-4);
});

test("SPZ refuses what its positions cannot hold", async () => {
  const assets = [assetOf({ ...FLAT, x: 3000 })];
  await expect(exported(sceneOf([RED]), { formats: ["spz"], assets })).rejects.toThrow("farther than 2047 m");
});

test("a surface's splats leave no gap to see through, and none is a streak", async () => {
  const files = await exported(sceneOf([RED]), { formats: ["ply"] });
  const { count, scalars } = readPly(files["scene.ply"]).elements.get("vertex");
  const splats = range(count).map((i) => {
    const of = (...names) => names.map((name) => scalars.get(name)[i]);
    const back = quat.conjugate(of("rot_1", "rot_2", "rot_3", "rot_0"));
    return { mean: of("x", "y", "z"), back, sizes: of("scale_0", "scale_1").map(Math.exp) };
  });
  const side = splats.filter(({ mean }) => mean[0] > 0.0499);
  const seenThrough = (point) =>
    side.reduce((light, { mean, back, sizes }) => {
      const [u, v] = vec3.transformQuat(vec3.subtract(point, mean), back);
      return light * (1 - Math.exp(-((u / sizes[0]) ** 2 + (v / sizes[1]) ** 2) / 2));
    }, 1);
  const points = range(-0.18, -0.02, 0.011).flatMap((y) =>
    range(-0.13, 0.13, 0.013).map((z) => [0.05, y, z]),
  );
  expect(Math.max(...points.map(seenThrough))).toBeLessThan(0.1);
  expect(Math.max(...splats.flatMap(({ sizes }) => sizes))).toBeLessThan(0.01);
});

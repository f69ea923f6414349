import fc from "fast-check";
import { Matrix4, PerspectiveCamera, Vector3 } from "three/webgpu";
import { expect, test } from "vitest";
import { lookAt, unproject } from "../../geometry/camera.ts";
import { applyLens, clearRect, flipAxes, freeLens, photoLens, photoRect, pinholeOf } from "./lens.ts";

const canvas = { width: 1280, height: 672 };
const clear = clearRect(canvas, { left: 244, top: 52, right: 332, bottom: 130 });
const between = (min, max) => fc.integer({ min, max });

function onCanvas(camera, point) {
  const { x, y } = new Vector3(...point).project(camera);
  return [((x + 1) / 2) * canvas.width, ((1 - y) / 2) * canvas.height];
}

test("through any camera, a point falls on the pixel of the photo that saw it", () => {
  const lenses = fc.record({
    width: between(100, 900),
    height: between(100, 900),
    fx: between(80, 1500),
    fy: between(80, 1500),
    cx: between(0, 700),
    cy: between(0, 700),
  });
  const check = (lens, u, v) => {
    const photo = { ...lens, worldFromCamera: lookAt([1, 2, 3], [0, 0.5, 0], [0.3, 1, 0]) };
    const camera = new PerspectiveCamera();
    camera.applyMatrix4(new Matrix4().fromArray(flipAxes(photo.worldFromCamera)));
    camera.updateMatrixWorld();
    const wanted = photoLens(photo, canvas, clear);
    applyLens(camera, wanted, clear);
    const [x, y] = onCanvas(camera, unproject(photo, u, v, 2));
    const { left, top, width, height } = photoRect(photo, clear);
    expect(x).toBeCloseTo(left + (u / photo.width) * width, 2);
    expect(y).toBeCloseTo(top + (v / photo.height) * height, 2);
    const back = pinholeOf(camera, canvas.width, canvas.height);
    for (const key of ["fx", "fy", "cx", "cy"]) expect(back[key]).toBeCloseTo(wanted[key], 4);
  };
  fc.assert(fc.property(lenses, between(0, 100), between(0, 100), check), { seed: 1 });
});

test("the free camera looks at the middle of what the panels leave clear", () => {
  const camera = new PerspectiveCamera();
  applyLens(camera, freeLens(canvas, clear), clear);
  expect(onCanvas(camera, [0, 0, -3])).toEqual([expect.closeTo(596), expect.closeTo(297)]);
  expect(camera.aspect).toBeCloseTo(704 / 490);
});

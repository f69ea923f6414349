import atlasWgsl from "#shaders/appearance/atlas.wgsl?raw";
import fillWgsl from "#shaders/appearance/fill-unseen.wgsl?raw";
import gatherWgsl from "#shaders/appearance/gather-colors.wgsl?raw";
import placeWgsl from "#shaders/appearance/place-texels.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import triangleWgsl from "#shaders/geometry/triangle.wgsl?raw";
import vertexWgsl from "#shaders/geometry/vertex.wgsl?raw";
import sightWgsl from "#shaders/surface/sight.wgsl?raw";
import type { Subject } from "../flow/subject.ts";
import { type Texture, withTexelColors } from "../geometry/mesh.ts";
import { packVertices } from "../geometry/pack-vertices.ts";
import type { Mat4 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import { paintGenerated } from "../surface/generated-surface.ts";
import type { Measurements } from "../surface/measurements.ts";
import type { ObjectMesh } from "../surface/object-mesh.ts";
import type { ShapeField } from "../volume/shape-field.ts";
import type { Atlas } from "./unwrap.ts";

export interface BakeOptions {
  subject: Subject;
  measurements: Measurements;
  worldFromMesh: Mat4;
  /** Metres within which a frame's depth is this surface's. */
  band: number;
  /** Colours what no frame saw. Without it, the seen colours around are carried across. */
  field?: ShapeField;
}

/** As in `place-texels.wgsl`. */
const THREADS_PER_TRIANGLE = 64;
const [BLEND_BANDS, UNLIMITED_METRES] = [3, 100];
/** So little that any sharp look at a texel outweighs it. */
const BLURRED_TRUST = 1e-7;

const shared = [vertexWgsl, atlasWgsl];
const [claim, place] = ["claim", "place"].map(
  (entry) => new Kernel(`appearance/${entry}`, [...shared, triangleWgsl, placeWgsl], entry),
);
const gather = new Kernel("appearance/gather-colors", [...shared, frameWgsl, sightWgsl, gatherWgsl]);
const fill = new Kernel("appearance/fill-unseen", [...shared, fillWgsl]);

/** Colours an unwrapped mesh from the frames that saw each texel best. Its vertices get their texels' colours too. */
export function bakeTexture({ mesh, uvs, width, height }: Atlas, options: BakeOptions): Promise<ObjectMesh> {
  const { subject, measurements, worldFromMesh, band, field } = options;
  const { gpu, photos, blurred } = subject.stack;
  return gpu.scoped(async (scope) => {
    const [size, count, triangles] = [[width, height], width * height, mesh.indices.length / 3];
    const blendReach = field ? BLEND_BANDS * band : UNLIMITED_METRES;
    const bindings = {
      ...measurements,
      atlas: { worldFromMesh, size, triangles, id: subject.id, band, blendReach, photoScale: photos.scale },
      photos: photos.buffer,
      vertices: scope.upload(packVertices(mesh)),
      uvs: scope.upload(uvs),
      indices: scope.upload(mesh.indices),
      owners: scope.buffer(count * 4),
      surfels: scope.buffer(count * 16),
      surfelNormals: scope.buffer(count * 4),
      sums: scope.buffer(count * 16),
      texels: scope.buffer(count * 4),
    };
    gpu.dispatch(claim, bindings, triangles * THREADS_PER_TRIANGLE);
    gpu.dispatch(place, bindings, size);
    if (field) paintGenerated(gpu, { vertices: bindings.surfels, vertexCount: count }, field);
    for (const isBlurred of [false, true]) {
      const atlas = { ...bindings.atlas, trust: isBlurred ? BLURRED_TRUST : 1 };
      const frames = subject.views
        .map(({ frame }) => frame)
        .filter((frame) => blurred.has(frame) === isBlurred);
      subject.stack.dispatchInBatches(gather, { ...bindings, atlas }, size, frames);
    }
    gpu.dispatch(fill, bindings, size);

    const texture: Texture = {
      uvs,
      width,
      height,
      texels: new Uint8Array(await gpu.read(bindings.texels, count * 4)),
    };
    const textured = withTexelColors({ ...mesh, texture });
    fillGaps(texture.texels, textured.colors);
    return textured;
  });
}

/** Gives the texels between charts the mesh's mean colour, since a viewer's smaller mipmaps mix them in. */
function fillGaps(texels: Uint8Array, colors: Uint8Array): void {
  const sums = [0, 0, 0];
  for (const [i, value] of colors.entries()) sums[i % 3] += value;
  const [mean] = new Uint32Array(Uint8Array.of(...sums.map((sum) => (sum * 3) / colors.length), 255).buffer);
  const words = new Uint32Array(texels.buffer);
  for (let i = 0; i < words.length; i++) words[i] ||= mean;
}

import { range } from "d3-array";
import { BufferAttribute, BufferGeometry, Color, DoubleSide, MeshLambertNodeMaterial } from "three/webgpu";
import type { Painting } from "../../inspection/compare/painting.ts";
import type { ObjectMesh } from "../../pipeline/scene.ts";
import { useDisposable } from "../viewport/use-disposable.ts";
import { type Measure, SCALES, UNKNOWN_COLOUR } from "./colourings.ts";
import { usePaintings } from "./paintings.ts";

export interface Painted {
  geometry: BufferGeometry;
  material: MeshLambertNodeMaterial;
}

const SHADES = 64;

/** What to draw in place of a mesh while the objects are coloured by a measure. */
export function usePainted(mesh: ObjectMesh): Painted | undefined {
  const painting = usePaintings(({ byMesh }) => byMesh.get(mesh));
  const measure = usePaintings(({ measure }) => measure);
  return useDisposable(() => {
    const painted = painting && measure && paintedOf(painting, measure);
    const dispose = (): void => {
      painted?.geometry.dispose();
      painted?.material.dispose();
    };
    return { painted, dispose };
  }, [painting, measure]).painted;
}

function paintedOf({ positions, normals, indices, values }: Painting, measure: Measure): Painted {
  const {
    range: [low, high],
    colourAt,
  } = SCALES[measure];
  const shades = range(SHADES + 1).map((i) => new Color(colourAt(i / SHADES)));
  const unknown = new Color(UNKNOWN_COLOUR);
  const colors = new Float32Array(positions.length);
  for (const [i, value] of values.entries())
    (shades[Math.round(((value - low) / (high - low)) * SHADES)] ?? unknown).toArray(colors, i * 3);
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("color", new BufferAttribute(colors, 3));
  return { geometry, material: new MeshLambertNodeMaterial({ vertexColors: true, side: DoubleSide }) };
}

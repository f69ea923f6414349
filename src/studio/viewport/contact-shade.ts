import { useFrame } from "@react-three/fiber";
import { range, sum } from "d3-array";
import { useEffect } from "react";
import { positionWorld, smoothstep, texture, uniform, uv, vec2, vec3, vec4 } from "three/tsl";
import {
  DoubleSide,
  HalfFloatType,
  type Mesh,
  NoBlending,
  type Node,
  NodeMaterial,
  OrthographicCamera,
  QuadMesh,
  RenderTarget,
  type Scene,
  type Sphere,
  type Texture,
  Vector3,
} from "three/webgpu";
import { useStudio } from "../state/store.ts";
import type { PacedRenderer } from "./paced-renderer.ts";
import { useDisposable } from "./use-disposable.ts";

/** What is this near the floor, in metres, darkens it by this much, over this share of the scene's width. */
const CONTACT = { height: 0.15, strength: 0.9, blur: 0.004 };
const AMBIENT = { height: 2, strength: 0.7, blur: 0.016 };
/** The shade climbs this far up a wall. */
const CLIMB_METRES = 0.4;
/** Each side of a blur's centre, over two deviations. */
const TAPS = 6;
const CASTERS = 1;

/** How much of the room's light the objects keep from the floor: their undersides, seen from below and blurred. */
export class ContactShade {
  /** From 0 to 1, at the point that is being shaded. */
  readonly node: Node<"float">;
  /** The middle's x and z, and the width. */
  readonly #area = uniform(new Vector3(0, 0, 1));
  readonly #camera = new OrthographicCamera();
  readonly #nearness: NodeMaterial;
  readonly #targets: RenderTarget[];
  readonly #blurs: QuadMesh[];
  #drawn = "";

  constructor(size: number) {
    this.#targets = [0, 1].map(() => new RenderTarget(size, size, { type: HalfFloatType }));
    const [shade, halfBlurred] = this.#targets.map(({ texture }) => texture);
    this.#blurs = [blurred(shade, [1, 0]), blurred(halfBlurred, [0, 1])].map(
      (node) => new QuadMesh(flat(node)),
    );
    const nearness = positionWorld.y.div(vec2(CONTACT.height, AMBIENT.height)).oneMinus().clamp();
    this.#nearness = flat(vec4(nearness.mul(nearness), 0, 1));
    this.#camera.layers.set(CASTERS);
    this.#camera.up.set(0, 0, 1);

    const at = positionWorld.xz.sub(this.#area.xy).div(this.#area.z).mul(vec2(1, -1));
    const light = texture(shade, at.add(0.5))
      .rgb.mul(vec3(CONTACT.strength, AMBIENT.strength, 0))
      .oneMinus();
    const inside = smoothstep(0.47, 0.5, at.x.abs().max(at.y.abs())).oneMinus();
    const low = smoothstep(0, CLIMB_METRES, positionWorld.y.abs()).oneMinus();
    this.node = light.x.mul(light.y).oneMinus().mul(inside).mul(low);
  }

  cover({ center: { x, z }, radius }: Sphere): void {
    this.#area.value.set(x, z, 2 * radius);
    const camera = Object.assign(this.#camera, {
      left: -radius,
      right: radius,
      bottom: -radius,
      top: radius,
    });
    Object.assign(camera, { near: 0, far: AMBIENT.height + 1 });
    camera.position.set(x, -1, z);
    camera.lookAt(x, 0, z);
    camera.updateProjectionMatrix();
    this.#drawn = "";
  }

  /** Draws it again if whatever casts shadows has changed or moved. */
  update(renderer: PacedRenderer, scene: Scene): void {
    scene.updateMatrixWorld();
    let casters = "casters";
    scene.traverseVisible((object) => {
      if (!object.castShadow || !(object as Mesh).isMesh) return;
      object.layers.enable(CASTERS);
      casters += `${(object as Mesh).geometry.id} ${object.matrixWorld.elements};`;
    });
    if (casters === this.#drawn) return;
    const [shade, halfBlurred] = this.#targets;
    scene.overrideMaterial = this.#nearness;
    renderer.setRenderTarget(shade);
    renderer.render(scene, this.#camera);
    scene.overrideMaterial = null;
    for (const [i, target] of [halfBlurred, shade].entries()) {
      renderer.setRenderTarget(target);
      this.#blurs[i].render(renderer);
    }
    renderer.setRenderTarget(null);
    this.#drawn = renderer.putOff > 0 ? "" : casters;
  }

  dispose(): void {
    const materials = this.#blurs.map(({ material }) => material as NodeMaterial);
    for (const resource of [...this.#targets, ...materials, this.#nearness]) resource.dispose();
    this.#drawn = "";
  }
}

/** Keeps the shade of the floor within `area` up to date. */
export function useContactShade(area: Sphere, hasFloor: boolean): Node<"float"> {
  const size = useStudio(({ adapter }) => (adapter?.software ? 256 : 512));
  const shade = useDisposable(() => new ContactShade(size), [size]);
  useEffect(() => shade.cover(area), [shade, area]);
  useFrame(({ gl, scene }) => hasFloor && shade.update(gl as unknown as PacedRenderer, scene), 1);
  return shade.node;
}

function flat(fragmentNode: Node<"vec4">): NodeMaterial {
  return Object.assign(new NodeMaterial(), {
    fragmentNode,
    side: DoubleSide,
    forceSinglePass: true,
    blending: NoBlending,
  });
}

/** Along one axis: red for the contact, and green more widely. */
function blurred(source: Texture, [x, y]: number[]): Node<"vec4"> {
  const taps = range(-TAPS, TAPS + 1).map((tap) => (2 * tap) / TAPS);
  const total = sum(taps, (tap) => Math.exp(-(tap ** 2) / 2));
  const mean = (blur: number): Node<"vec4"> =>
    taps
      .map((tap) =>
        texture(source, uv().add(vec2(x, y).mul(tap * blur))).mul(Math.exp(-(tap ** 2) / 2) / total),
      )
      .reduce((all, one) => all.add(one));
  return vec4(mean(CONTACT.blur).r, mean(AMBIENT.blur).g, 0, 1);
}

import loadMujoco, { type MjData, type MjModel } from "@mujoco/mujoco";
import { max, range } from "d3-array";
import { dirname } from "pathe";
import { type Vec3, vec3 } from "../geometry/transform.ts";

export const mujoco = await loadMujoco();
let folders = 0;

/** Files in MuJoCo itself. */
export class MujocoWorld implements Disposable {
  readonly model: MjModel;
  readonly data: MjData;

  constructor(files: Record<string, Uint8Array | string>, main: string) {
    // MuJoCo keeps the meshes that it has read, by path.
    const folder = `/world-${folders++}`;
    for (const [path, content] of Object.entries(files)) {
      mujoco.FS.mkdirTree(dirname(`${folder}/${path}`), 0o777);
      mujoco.FS.writeFile(`${folder}/${path}`, content);
    }
    this.model = mujoco.MjModel.from_xml_path(`${folder}/${main}`);
    this.data = new mujoco.MjData(this.model);
    mujoco.mj_forward(this.model, this.data);
  }

  body(name: string): number {
    const id = mujoco.mj_name2id(this.model, mujoco.mjtObj.mjOBJ_BODY.value, name);
    if (id < 0) throw new Error(`MuJoCo has no body ${name}`);
    return id;
  }

  position(name: string): Vec3 {
    return [...this.data.xpos.subarray(this.body(name) * 3)].slice(0, 3);
  }

  /** The vertices of a body's first geom, which is what is seen of it, in the world. */
  vertices(name: string): Vec3[] {
    const { model, data } = this;
    const geom = model.body_geomadr[this.body(name)];
    const mesh = model.geom_dataid[geom];
    const [own, turn, at] = [
      model.mesh_vert.subarray(model.mesh_vertadr[mesh] * 3),
      data.geom_xmat.subarray(geom * 9),
      data.geom_xpos.subarray(geom * 3),
    ];
    return range(model.mesh_vertnum[mesh]).map((v) =>
      range(3).map((i) => at[i] + vec3.dot(turn.subarray(i * 3), own.subarray(v * 3))),
    );
  }

  /** Simulates, and gives the farthest that any vertex of each of those bodies has moved. */
  run(seconds: number, names: readonly string[] = []): number[] {
    const before = names.map((name) => this.vertices(name));
    for (const _ of range(seconds / this.model.opt.timestep)) mujoco.mj_step(this.model, this.data);
    return names.map(
      (name, i) => max(this.vertices(name), (vertex, v) => vec3.distance(vertex, before[i][v])) as number,
    );
  }

  [Symbol.dispose](): void {
    this.data.delete();
    this.model.delete();
  }
}

/** A model of an exported scene and balls, named `ball-0` and so on, with +Z up. */
export function withBalls(radius: number, positions: readonly Vec3[]): string {
  const balls = positions.map(
    (at, i) => `<body name="ball-${i}" pos="${at.join(" ")}"><freejoint/><geom size="${radius}"/></body>`,
  );
  return `<mujoco><include file="scene-mjcf/scene.xml"/><worldbody>${balls.join("")}</worldbody></mujoco>`;
}

import type { Tensor } from "onnxruntime-common";
import type { Mat4 } from "../../../geometry/transform.ts";
import type { Scope } from "../../../gpu/scope.ts";
import { cube, gridOver } from "../../../volume/grid.ts";
import { type Observed, observe } from "../../observed.ts";
import { keepTensor, tensorOf } from "../../onnx.ts";
import { PackError, type Plan } from "../../pack.ts";
import type { Source, Subject } from "../../subject.ts";
import { MODELS, type ModelFacts } from "./models.ts";
import type { Networks, Tensors } from "./networks.ts";
import { type Pictures, sam3dPictures, trellisPictures } from "./pictures.ts";
import { LATENT, PICTURE } from "./sizes.ts";
import { pointScalingOf, type View, viewOf } from "./view.ts";
import type { Voxels } from "./voxels.ts";

type Embedder = "shape-condition" | "detail-condition";

/** What the two stages share while they generate one object. */
export class Generation {
  readonly model: ModelFacts;
  #conditions?: Map<number, Tensor>;

  constructor(
    readonly scope: Scope,
    readonly networks: Networks,
    readonly subject: Subject,
    readonly plan: Plan,
  ) {
    this.model = MODELS[networks.manifest.kind];
  }

  view(frame: number): Promise<View> {
    return viewOf(this.subject.stack, frame, this.subject.id);
  }

  /** Every view's, by frame. They are made together and once, so that the embedder can leave before the flow loads. */
  async conditions(embedder: Embedder): Promise<Map<number, Tensor>> {
    const { scope, networks, plan } = this;
    if (this.#conditions && !networks.manifest.networks[embedder]) return this.#conditions;
    const conditions = new Map<number, Tensor>();
    for (const frame of [plan.anchor, ...plan.helpers]) {
      const view = await this.view(frame);
      await scope.gpu.scoped(async (own) => {
        const pictures = this.model.isSam3d
          ? sam3dPictures(own, view, pointScalingOf(view))
          : trellisPictures(own, view);
        const inputs = await pictureTensors(networks, pictures);
        const { condition } = await networks.run(own, embedder, inputs, ["condition"]);
        conditions.set(frame, await keepTensor(networks.runtime, scope, condition));
      });
    }
    this.#conditions = conditions;
    return conditions;
  }

  /** Some of a state. A GPU that runs out of memory may give NaN and no error, which must not pass for a shape. */
  async read(buffer: GPUBuffer, count: number): Promise<Float32Array> {
    const floats = new Float32Array(await this.scope.gpu.read(buffer, count * 4));
    if (floats.every(Number.isFinite)) return floats;
    throw new PackError(
      `${this.model.name} gave numbers that are not finite. The adapter may be short of memory.`,
    );
  }

  /** Eq. 7, in the cube. */
  observed(sources: readonly Source[], worldFromCube: Mat4): Observed {
    const grid = gridOver({ min: cube(-0.5), max: cube(0.5) }, cube(LATENT), worldFromCube);
    const frames = sources.map((source) => (source === "all frames" ? this.plan.anchor : source));
    return observe(this.scope, this.subject, frames, grid);
  }

  /** The bit of `observed` for each row. Those count with x fastest, and rows with z. */
  observedCells({ side, coords, count }: Voxels): GPUBuffer {
    const at = (row: number, axis: number): number => Math.floor((coords[row * 3 + axis] * LATENT) / side);
    return this.scope.upload(
      new Int32Array(count).map((_, row) => at(row, 0) + LATENT * (at(row, 1) + LATENT * at(row, 2))),
    );
  }
}

export async function pictureTensors({ runtime }: Networks, pictures: Pictures): Promise<Tensors> {
  const tensors: Tensors = {};
  for (const [name, buffer] of Object.entries(pictures))
    tensors[name] = await tensorOf(runtime, buffer, [PICTURE ** 2, 4]);
  return tensors;
}

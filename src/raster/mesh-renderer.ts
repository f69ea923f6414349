import { generateMipmap, numMipLevels } from "webgpu-utils";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import vertexWgsl from "#shaders/geometry/vertex.wgsl?raw";
import drawWgsl from "#shaders/raster/draw.wgsl?raw";
import storeWgsl from "#shaders/raster/store.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import type { Mesh, Texture } from "../geometry/mesh.ts";
import { packVertices } from "../geometry/pack-vertices.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import { type Cluster, clustersInView, clusterTriangles } from "./cluster-triangles.ts";

export interface LabelledMesh {
  mesh: Mesh;
  /** The instance id of its pixels; 0 for background. */
  id: number;
}

export type Lighting = "lit" | "unlit";

export interface RenderStyle {
  lighting: Lighting;
  /** Whether a pixel's colour is the mean over its area, as a camera's is. Depth and id are always its centre's. */
  antialiased?: boolean;
}

interface Draw {
  id: number;
  indices: GPUBuffer;
  bindGroup: GPUBindGroup;
  clusters: Cluster[];
}

/** Odd, so that one sample lies at the pixel's centre. */
const SAMPLES_ACROSS = 3;
const WHITE = { width: 1, height: 1, texels: Uint8Array.of(255, 255, 255, 255) };

const store = new Kernel("raster/store", [frameWgsl, storeWgsl]);
const pipelines = {
  lit: new WeakMap<GPUDevice, GPURenderPipeline>(),
  unlit: new WeakMap<GPUDevice, GPURenderPipeline>(),
};

/** Holds meshes on the GPU, to draw them into a stack's frames each time that its poses change. */
export class MeshRenderer {
  readonly #pipeline: GPURenderPipeline;
  readonly #draws: Draw[];
  readonly #samples: number;
  readonly #drawn: GPUTexture;
  readonly #targets: GPURenderPassDescriptor;

  constructor(
    scope: Scope,
    private readonly stack: FrameStack,
    meshes: readonly LabelledMesh[],
    { lighting, antialiased = false }: RenderStyle,
  ) {
    const { device } = scope.gpu;
    this.#pipeline = drawPipeline(device, lighting);
    this.#samples = antialiased ? SAMPLES_ACROSS : 1;
    const images = new Map<Uint8Array, GPUTextureView>();
    const sampler = device.createSampler({
      magFilter: "linear",
      minFilter: "linear",
      mipmapFilter: "linear",
      addressModeU: "repeat",
      addressModeV: "repeat",
    });
    this.#draws = meshes.map(({ mesh, id }) => {
      const texture = mesh.texture ?? WHITE;
      const image = images.get(texture.texels) ?? uploadImage(scope, texture, antialiased);
      images.set(texture.texels, image);
      const colors = mesh.texture ? new Uint8Array(mesh.positions.length).fill(255) : mesh.colors;
      const resources = [
        { buffer: stack.buffers.frames },
        { buffer: scope.upload(packVertices({ ...mesh, colors })) },
        { buffer: scope.upload(mesh.texture?.uvs ?? new Float32Array((mesh.positions.length / 3) * 2)) },
        image,
        sampler,
      ];
      const { indices, clusters } = clusterTriangles(mesh);
      const bindGroup = device.createBindGroup({
        layout: this.#pipeline.getBindGroupLayout(0),
        entries: resources.map((resource, binding) => ({ binding, resource })),
      });
      return { id, indices: scope.upload(indices), bindGroup, clusters };
    });
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const size = stack.maxSize.map((side) => side * this.#samples);
    this.#drawn = scope.texture({ size, format: "rg32uint", usage });
    this.#targets = {
      label: "raster/draw",
      colorAttachments: [{ view: this.#drawn.createView(), loadOp: "clear", storeOp: "store" }],
      depthStencilAttachment: {
        view: scope.texture({ size, format: "depth32float", usage }).createView(),
        depthClearValue: 0,
        depthLoadOp: "clear",
        depthStoreOp: "discard",
      },
    };
  }

  /** Fills every frame with the depth, ids and colour of the meshes, both sides drawn. */
  draw(): void {
    const { gpu, cameras, buffers } = this.stack;
    const samples = this.#samples;
    cameras.forEach((camera, frame) => {
      const inView = clustersInView(camera);
      gpu.render(this.#targets, (pass) => {
        pass.setPipeline(this.#pipeline);
        pass.setViewport(0, 0, camera.width * samples, camera.height * samples, 0, 1);
        for (const { id, indices, bindGroup, clusters } of this.#draws) {
          const seen = clusters.filter(inView);
          if (seen.length === 0) continue;
          pass.setBindGroup(0, bindGroup);
          pass.setIndexBuffer(indices, "uint32");
          for (const { first, count } of seen) pass.drawIndexed(count, 1, first, 0, frame * 2 ** 16 + id);
        }
      });
      const bindings = { ...buffers, drawn: this.#drawn, params: { frame, samples } };
      gpu.dispatch(store, bindings, [camera.width, camera.height]);
    });
  }
}

function uploadImage(
  scope: Scope,
  { width, height, texels }: Omit<Texture, "uvs">,
  mipmapped: boolean,
): GPUTextureView {
  const { device } = scope.gpu;
  const { TEXTURE_BINDING, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  const size = [width, height];
  const texture = scope.texture({
    size,
    format: "rgba8unorm",
    usage: TEXTURE_BINDING | COPY_DST | RENDER_ATTACHMENT,
    mipLevelCount: mipmapped ? numMipLevels(size) : 1,
  });
  device.queue.writeTexture({ texture }, texels as Uint8Array<ArrayBuffer>, { bytesPerRow: width * 4 }, size);
  if (texture.mipLevelCount > 1) generateMipmap(device, texture);
  return texture.createView();
}

function drawPipeline(device: GPUDevice, lighting: Lighting): GPURenderPipeline {
  let pipeline = pipelines[lighting].get(device);
  if (!pipeline) {
    const module = device.createShaderModule({
      label: "raster/draw",
      code: frameWgsl + vertexWgsl + drawWgsl,
    });
    pipeline = device.createRenderPipeline({
      layout: "auto",
      vertex: { module },
      fragment: {
        module,
        targets: [{ format: "rg32uint" }],
        constants: { LIGHTING: Number(lighting === "lit") },
      },
      depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "greater" },
    });
    pipelines[lighting].set(device, pipeline);
  }
  return pipeline;
}

import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import vertexWgsl from "#shaders/geometry/vertex.wgsl?raw";
import drawWgsl from "#shaders/raster/draw.wgsl?raw";
import storeWgsl from "#shaders/raster/store.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import type { Mesh } from "../geometry/mesh.ts";
import { packVertices } from "../geometry/pack-vertices.ts";
import { Kernel } from "../gpu/kernel.ts";
import { Scope } from "../gpu/scope.ts";

export interface LabelledMesh {
  mesh: Mesh;
  /** The instance id of its pixels; 0 for background. */
  id: number;
}

export type Lighting = "lit" | "unlit";

const store = new Kernel("raster/store", [frameWgsl, storeWgsl]);
const pipelines = {
  lit: new WeakMap<GPUDevice, GPURenderPipeline>(),
  unlit: new WeakMap<GPUDevice, GPURenderPipeline>(),
};
const WHITE = { width: 1, height: 1, texels: Uint8Array.of(255, 255, 255, 255) };

/** Fills every frame of `stack` with the depth, ids and colour of the meshes, both sides drawn. */
export function renderMeshes(
  stack: FrameStack,
  meshes: readonly LabelledMesh[],
  lighting: Lighting = "lit",
): void {
  const { gpu } = stack;
  const scope = new Scope(gpu);
  const pipeline = drawPipeline(gpu.device, lighting);
  const draws = meshes.map(({ mesh, id }) => ({
    id,
    count: mesh.indices.length,
    indices: scope.upload(mesh.indices),
    bindGroup: gpu.device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: [{ buffer: stack.buffers.frames }, ...meshResources(scope, mesh)].map((resource, binding) => ({
        binding,
        resource,
      })),
    }),
  }));
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  const drawn = scope.texture({ size: stack.maxSize, format: "rg32uint", usage });
  const depth = scope.texture({ size: stack.maxSize, format: "depth32float", usage });
  const targets: GPURenderPassDescriptor = {
    label: "raster/draw",
    colorAttachments: [{ view: drawn.createView(), loadOp: "clear", storeOp: "store" }],
    depthStencilAttachment: {
      view: depth.createView(),
      depthClearValue: 0,
      depthLoadOp: "clear",
      depthStoreOp: "discard",
    },
  };
  stack.cameras.forEach(({ width, height }, frame) => {
    gpu.render(targets, (pass) => {
      pass.setPipeline(pipeline);
      pass.setViewport(0, 0, width, height, 0, 1);
      for (const { id, count, indices, bindGroup } of draws) {
        pass.setBindGroup(0, bindGroup);
        pass.setIndexBuffer(indices, "uint32");
        pass.drawIndexed(count, 1, 0, 0, frame * 2 ** 16 + id);
      }
    });
    gpu.dispatch(store, { ...stack.buffers, drawn, params: { frame } }, [width, height]);
  });
  scope.dispose();
}

function meshResources(scope: Scope, mesh: Mesh): GPUBindingResource[] {
  const { device } = scope.gpu;
  const { width, height, texels } = mesh.texture ?? WHITE;
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = scope.texture({ size: [width, height], format: "rgba8unorm", usage });
  device.queue.writeTexture({ texture }, texels as Uint8Array<ArrayBuffer>, { bytesPerRow: width * 4 }, [
    width,
    height,
  ]);
  const colors = mesh.texture ? new Uint8Array(mesh.positions.length).fill(255) : mesh.colors;
  return [
    { buffer: scope.upload(packVertices({ ...mesh, colors })) },
    { buffer: scope.upload(mesh.texture?.uvs ?? new Float32Array((mesh.positions.length / 3) * 2)) },
    texture.createView(),
    device.createSampler({
      magFilter: "linear",
      minFilter: "linear",
      addressModeU: "repeat",
      addressModeV: "repeat",
    }),
  ];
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

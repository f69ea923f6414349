import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import drawWgsl from "#shaders/raster/draw.wgsl?raw";
import storeWgsl from "#shaders/raster/store.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { type Mesh, mergeMeshes } from "../geometry/mesh.ts";
import { packVertices } from "../geometry/pack-vertices.ts";
import { Kernel } from "../gpu/kernel.ts";
import { Scope } from "../gpu/scope.ts";

export interface LabelledMesh {
  mesh: Mesh;
  /** The instance id of its pixels; 0 for background. */
  id: number;
}

const store = new Kernel("raster/store", [frameWgsl, storeWgsl]);
const pipelines = new WeakMap<GPUDevice, GPURenderPipeline>();

/** Fills every frame of `stack` with the depth, ids and shaded colour of the meshes, both sides drawn. */
export function renderMeshes(stack: FrameStack, meshes: readonly LabelledMesh[]): void {
  const { gpu } = stack;
  const scope = new Scope(gpu);
  const merged = mergeMeshes(meshes.map(({ mesh }) => mesh));
  const indices = scope.upload(merged.indices);
  const pipeline = drawPipeline(gpu.device);
  const bindGroup = gpu.device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: [stack.buffers.frames, scope.upload(packVertices(merged))].map((buffer, binding) => ({
      binding,
      resource: { buffer },
    })),
  });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  const drawn = scope.texture({ size: stack.maxSize, format: "rg32uint", usage });
  const depth = scope.texture({ size: stack.maxSize, format: "depth32float", usage });
  const targets: GPURenderPassDescriptor = {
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
      pass.setBindGroup(0, bindGroup);
      pass.setIndexBuffer(indices, "uint32");
      let first = 0;
      for (const { mesh, id } of meshes) {
        pass.drawIndexed(mesh.indices.length, 1, first, 0, frame * 2 ** 16 + id);
        first += mesh.indices.length;
      }
    });
    gpu.dispatch(store, { ...stack.buffers, drawn, params: { frame } }, [width, height]);
  });
  scope.dispose();
}

function drawPipeline(device: GPUDevice): GPURenderPipeline {
  let pipeline = pipelines.get(device);
  if (!pipeline) {
    const module = device.createShaderModule({ label: "raster/draw", code: frameWgsl + drawWgsl });
    pipeline = device.createRenderPipeline({
      layout: "auto",
      vertex: { module },
      fragment: { module, targets: [{ format: "rg32uint" }] },
      depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "greater" },
    });
    pipelines.set(device, pipeline);
  }
  return pipeline;
}

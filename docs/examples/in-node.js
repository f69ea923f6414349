import { writeFile } from "node:fs/promises";
import { checkCapture, PRESETS, reconstruct, sceneToGlb } from "roomwright";
import { BUILT_IN_PACK, openCapture, openGpu, openPack, openRuntime } from "roomwright/node";

const gpu = await openGpu();
const pack = await openPack(BUILT_IN_PACK, await openRuntime(gpu));
const capture = await checkCapture(await openCapture(process.argv[2]));
const scene = await reconstruct({ gpu, pack, capture, settings: { ...PRESETS.best, seed: 1 } });

for (const { name, mesh } of scene.objects) console.log(`${name}: ${mesh.indices.length / 3} triangles`);
await writeFile("scene.glb", await sceneToGlb(scene));
gpu.device.destroy();

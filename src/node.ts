// `roomwright/node`: the library's inputs, from Dawn and the file system.
export { nodeRuntime as openRuntime } from "./cli/node-runtime.ts";
export { openCapturePath as openCapture } from "./cli/open-capture-path.ts";
export { openGpu } from "./cli/open-gpu.ts";
export { openPackPath as openPack } from "./cli/open-pack-path.ts";
export { BUILT_IN_PACK } from "./cli/package-paths.ts";

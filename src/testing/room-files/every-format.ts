import type { Files } from "../capture-files.ts";
import * as sets from "./data-sets.ts";
import * as apps from "./phone-apps.ts";
import type { TestRoom } from "./test-room.ts";
import * as tools from "./tools.ts";

/** Writers of a room by the layout's name, which begins with the format's. */
export const EVERY_FORMAT: Record<string, (room: TestRoom) => Files | Promise<Files>> = {
  "Replica (NICE-SLAM)": sets.niceSlam,
  "Replica (vMAP)": sets.vmap,
  "DP-Recon": sets.dpRecon,
  ScanNet: sets.scanNet,
  "ScanNet .sens": sets.scanNetStream,
  "ScanNet++ iPhone, LZ4 depth and COLMAP poses": (room) => sets.scanNetPlusPlus(room, "lz4"),
  "ScanNet++ iPhone, deflated frames": (room) => sets.scanNetPlusPlus(room, "deflate"),
  "ScanNet++ iPhone, one deflate stream": (room) => sets.scanNetPlusPlus(room, "stream"),
  BOP: sets.bop,
  ARKitScenes: sets.arkitScenes,
  "TUM RGB-D": sets.tum,
  "7-Scenes": sets.sevenScenes,
  "K.txt + poses.txt": sets.poseList,
  "Redwood .log": sets.redwood,
  "COLMAP, text": tools.colmapWithSensorDepth,
  "COLMAP, binary": tools.colmapDense,
  "transforms.json": tools.nerfstudio,
  "transforms.json, NeRFCapture": tools.nerfCapture,
  Polycam: apps.polycam,
  Record3D: apps.record3d,
  "Stray Scanner": apps.strayScanner,
  "3D Scanner App": apps.scannerApp,
};

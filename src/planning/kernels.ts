import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import openVoxelsWgsl from "#shaders/mapping/open-voxels.wgsl?raw";
import frontierWgsl from "#shaders/planning/frontier.wgsl?raw";
import scoreViewsWgsl from "#shaders/planning/score-views.wgsl?raw";
import targetsWgsl from "#shaders/planning/targets.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";
import { VOXELS_WGSL } from "../mapping/voxel-grid.ts";

const shared = [indexWgsl, hashWgsl, frameWgsl, VOXELS_WGSL, openVoxelsWgsl, targetsWgsl];
const frontier = (entry: string): Kernel =>
  new Kernel(`planning/frontier ${entry}`, [...shared, frontierWgsl], entry);
const scoring = (entry: string): Kernel =>
  new Kernel(`planning/${entry}`, [...shared, scoreViewsWgsl], entry);

export const KERNELS = {
  countFrontier: frontier("count"),
  sampleFrontier: frontier("sample"),
  findUnsettled: frontier("find_unsettled"),
  giveUp: frontier("give_up"),
  trace: scoring("trace"),
  sum: scoring("sum"),
};

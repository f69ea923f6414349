import type { Pack } from "../../pack.ts";
import { Generation } from "./generation.ts";
import { MODELS } from "./models.ts";
import type { Networks } from "./networks.ts";
import { shapeStage } from "./shape-stage.ts";

/** SAM 3D Objects or TRELLIS, as `convertCheckpoints` wrote it. */
export function convertedPack(networks: Networks): Pack {
  const { name, id, kind } = networks.manifest;
  return {
    name,
    id,
    hasDistilledMode: MODELS[kind].isSam3d,
    begin: (scope, subject, plan) => shapeStage(new Generation(scope, networks, subject, plan)),
    release: () => networks.release(),
  };
}

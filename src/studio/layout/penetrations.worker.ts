import { expose } from "comlink";
import {
  type BoundedObject,
  findPenetrations,
  type Penetration,
} from "../../inspection/layout/penetrations.ts";
import { MeshReceiver, type Posted } from "./mesh-post.ts";

const receiver = new MeshReceiver();

const api = {
  find(posted: Posted<BoundedObject>[]): Penetration[] | undefined {
    const objects = receiver.receive<BoundedObject>(posted);
    return objects && findPenetrations(objects);
  },
};

export type PenetrationFinder = typeof api;
expose(api);

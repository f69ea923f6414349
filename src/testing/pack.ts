import { readFile } from "node:fs/promises";
import type { FlowStage, GeneratedShape, Pack } from "../flow/pack.ts";
import type { Subject } from "../flow/subject.ts";

export function readPackFile(name: string): Promise<Uint8Array> {
  return readFile(new URL(`../../public/pack/${name}`, import.meta.url));
}

/** A pack that samples nothing and makes `shapeOf(subject)`. It lists the objects that it began. */
export function packOf(shapeOf: (subject: Subject) => GeneratedShape): Pack & { begun: number[] } {
  const stage = <Result>(decode: () => Result): FlowStage<Result> => ({
    tensors: {},
    timeShift: 1,
    velocities: async () => 1,
    observed: () => Promise.resolve(undefined as never),
    preview: () => Promise.resolve(undefined as never),
    decode: async () => decode(),
  });
  const begun: number[] = [];
  const begin: Pack["begin"] = async (_, subject) => {
    begun.push(subject.id);
    return stage(() => stage(() => shapeOf(subject)));
  };
  return {
    name: "The test pack",
    id: "test",
    hasDistilledMode: false,
    begin,
    begun,
    release: async () => {},
  };
}

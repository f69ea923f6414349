import type { Mesh } from "../../geometry/mesh.ts";

/** An object on its way to a worker, with its mesh only if the worker does not hold it yet. */
export type Posted<T extends { mesh: Mesh }> = Omit<T, "mesh"> & { serial: number; mesh?: Mesh };

const serials = new WeakMap<Mesh, number>();
let lastSerial = 0;

/** The page's end. Poses change many times a second, and meshes with their textures are too large to go with each. */
export class MeshSender {
  #sent = new Set<number>();

  /** `part` is what the worker needs of a mesh. */
  constructor(private readonly part: (mesh: Mesh) => Mesh) {}

  /** `call` gives undefined if the worker lacks a mesh, as a new worker does. It is then called with them all. */
  async send<T extends { mesh: Mesh }, Answer>(
    objects: readonly T[],
    call: (posted: Posted<T>[]) => Promise<Answer | undefined>,
  ): Promise<Answer> {
    const post = (held: Set<number>): Promise<Answer | undefined> => {
      const posted = objects.map(({ mesh, ...rest }) => {
        if (!serials.has(mesh)) serials.set(mesh, ++lastSerial);
        const serial = serials.get(mesh) as number;
        return { ...rest, serial, ...(!held.has(serial) && { mesh: this.part(mesh) }) };
      });
      this.#sent = new Set(posted.map(({ serial }) => serial));
      return call(posted);
    };
    return (await post(this.#sent)) ?? ((await post(new Set())) as Answer);
  }
}

/** The worker's end. It holds the meshes of the last objects only. */
export class MeshReceiver {
  #meshes = new Map<number, Mesh | undefined>();

  receive<T extends { mesh: Mesh }>(posted: readonly Posted<T>[]): T[] | undefined {
    this.#meshes = new Map(posted.map(({ serial, mesh }) => [serial, mesh ?? this.#meshes.get(serial)]));
    const objects = posted.map((object) => ({ ...object, mesh: this.#meshes.get(object.serial) }));
    return objects.every(({ mesh }) => mesh) ? (objects as unknown as T[]) : undefined;
  }
}

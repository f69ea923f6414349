import { makeShaderDataDefinitions, makeStructuredView, type VariableDefinition } from "webgpu-utils";

/** A compute entry point. It belongs to no device, so it can be a module constant. */
export class Kernel {
  /** Of every kernel that has been loaded, so that a benchmark can tell which it missed. */
  static readonly labels = new Set<string>();
  readonly code: string;
  #reflection?: Reflection;

  /** `sources` are joined in order: shared WGSL first, then the file with the entry point. */
  constructor(
    readonly label: string,
    sources: string[],
    readonly entryPoint = "main",
  ) {
    this.code = sources.join("\n");
    Kernel.labels.add(label);
  }

  /** Parsed on first use, so that loading the engine costs nothing. */
  get reflection(): Reflection {
    this.#reflection ??= reflect(this);
    return this.#reflection;
  }
}

export interface Reflection {
  workgroupSize: number[];
  /** The variables that the entry point uses; `uniform` is set for a uniform block. */
  bindings: { name: string; binding: number; uniform?: VariableDefinition }[];
}

function reflect({ code, entryPoint, label }: Kernel): Reflection {
  const definitions = makeShaderDataDefinitions(code);
  const size = code.match(new RegExp(`@workgroup_size\\(([^)]*)\\)\\s*fn ${entryPoint}\\b`));
  if (!size) throw new Error(`Kernel ${label} has no compute entry point named ${entryPoint}.`);
  const literal = (term: string): number =>
    Number.parseInt(code.match(new RegExp(`const ${term}\\b[^=]*= (\\d+)u?;`))?.[1] ?? term, 10);
  return {
    workgroupSize: size[1].split(",").map((term) => literal(term.trim())),
    bindings: definitions.entryPoints[entryPoint].resources.map(({ name, entry }) => ({
      name,
      binding: entry.binding,
      uniform: definitions.uniforms[name],
    })),
  };
}

/** Lays `items` out as the WGSL `array<struct>` that `source` declares the struct for. */
export function structPacker(source: string, struct: string): (items: readonly object[]) => Uint8Array {
  let definition: ReturnType<typeof makeShaderDataDefinitions>["structs"][string];
  return (items) => {
    definition ??= makeShaderDataDefinitions(source).structs[struct];
    const bytes = new ArrayBuffer(definition.size * items.length);
    items.forEach((item, i) => {
      makeStructuredView(definition, bytes, i * definition.size).set(item);
    });
    return new Uint8Array(bytes);
  };
}

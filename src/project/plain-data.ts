/** By the ending of their entries' names. */
const ARRAYS = {
  i8: Int8Array,
  u8: Uint8Array,
  c8: Uint8ClampedArray,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};

export type TypedArray = InstanceType<(typeof ARRAYS)[keyof typeof ARRAYS]>;
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** The array that an entry holds. */
export function arrayFrom(name: string, bytes?: ArrayBuffer): TypedArray {
  if (!bytes) throw new Error(`${name} is missing`);
  const type = Object.entries(ARRAYS).find(([ending]) => name.endsWith(`.${ending}`))?.[1];
  if (!type || bytes.byteLength % type.BYTES_PER_ELEMENT) throw new Error(`${name} is not a whole array`);
  return new type(bytes);
}

/**
 * Plain data as JSON. Tags stand for what JSON lacks: `$array` (by the name that `keep` gives it), `$map`,
 * `$number`, `$undefined`, and `$same` for a record met before, so that what was shared is shared again.
 */
export function toJson(data: unknown, keep: (array: TypedArray, path: string) => string): Json {
  const paths = new Map<object, string>();
  const convert = (value: unknown, path: string): Json => {
    if (typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0)))
      return { $number: value === 0 ? "-0" : String(value) };
    if (value === undefined) return { $undefined: true };
    if (typeof value !== "object" || value === null) return value as Json;
    const ending = Object.entries(ARRAYS).find(([, type]) => value instanceof type)?.[0];
    if (ending) return { $array: keep(value as TypedArray, `${path}.${ending}`) };
    const before = paths.get(value);
    if (before !== undefined) return { $same: before };
    // A vector reads better written out again.
    if (!Array.isArray(value) || typeof value[0] === "object") paths.set(value, path);
    if (Array.isArray(value)) return Array.from(value, (item, i) => convert(item, below(path, i)));
    if (value instanceof Map) return { $map: convert([...value], below(path, "$map")) };
    if (Object.prototype.toString.call(value) !== "[object Object]")
      throw new TypeError(`${path} is not plain data.`);
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return Object.fromEntries(
      fields.map(([key, field]) => [key.replace(/^\$/, "$$$$"), convert(field, below(path, key))]),
    );
  };
  return convert(data, "");
}

/** Undoes `toJson`. */
export function fromJson(json: Json, arrayNamed: (name: string) => TypedArray): unknown {
  const records = new Map<Json, unknown>();
  const revive = (value: Json, path: string): unknown => {
    if (typeof value !== "object" || value === null) return value;
    const record = Array.isArray(value)
      ? value.map((item, i) => revive(item, below(path, i)))
      : reviveObject(value, path);
    if (typeof record === "object") records.set(path, record);
    return record;
  };
  const reviveObject = (value: Record<string, Json>, path: string): unknown => {
    if ("$number" in value) return Number(value.$number);
    if ("$undefined" in value) return undefined;
    if ("$array" in value) return arrayNamed(String(value.$array));
    if ("$map" in value) return new Map(revive(value.$map, below(path, "$map")) as [unknown, unknown][]);
    if ("$same" in value) {
      if (!records.has(value.$same)) throw new Error(`${path} refers to nothing`);
      return records.get(value.$same);
    }
    return Object.fromEntries(
      Object.entries(value).map(([escaped, field]) => {
        const key = escaped.replace(/^\$/, "");
        return [key, revive(field, below(path, key))];
      }),
    );
  };
  return revive(json, "");
}

function below(path: string, key: string | number): string {
  const step = encodeURIComponent(key);
  return path ? `${path}/${step}` : step;
}

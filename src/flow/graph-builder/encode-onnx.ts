// The few messages of onnx.proto that a graph needs. The numbers are its fields'.

const ELEMENT_TYPES = { float32: 1, int32: 6, int64: 7, float16: 10 };
export type ElementType = keyof typeof ELEMENT_TYPES;

/** A bigint is an integer, and a number a float. */
export type Attributes = Record<string, bigint | bigint[] | number | string>;

export interface OnnxNode {
  /** `com.microsoft.` comes before one of onnxruntime's own. */
  operator: string;
  inputs: readonly string[];
  output: string;
  attributes?: Attributes;
}

export interface OnnxValue {
  name: string;
  type: ElementType;
}

export interface OnnxTensor extends OnnxValue {
  shape: readonly number[];
  data: ArrayBufferView;
}

export interface OnnxGraph {
  nodes: OnnxNode[];
  tensors: OnnxTensor[];
  inputs: OnnxValue[];
  outputs: OnnxValue[];
}

const [IR_VERSION, OPSET, OWN_DOMAIN] = [9, 20, "com.microsoft"];

/** Pieces, so that weights are copied once however deep they lie. */
type Message = Uint8Array[];

export function encodeOnnx({ nodes, tensors, inputs, outputs }: OnnxGraph): Uint8Array<ArrayBuffer> {
  const graph = [
    nodes.flatMap((node) => nested(1, encodeNode(node))),
    text(2, "graph"),
    tensors.flatMap((tensor) => nested(5, encodeTensor(tensor))),
    inputs.flatMap((value) => nested(11, encodeValue(value))),
    outputs.flatMap((value) => nested(12, encodeValue(value))),
  ];
  const model = [
    integer(1, IR_VERSION),
    text(2, "Roomwright"),
    nested(7, graph),
    nested(8, [integer(2, OPSET)]),
    nested(8, [text(1, OWN_DOMAIN), integer(2, 1)]),
  ].flat();
  const bytes = new Uint8Array(lengthOf(model));
  model.reduce((at, piece) => {
    bytes.set(piece, at);
    return at + piece.length;
  }, 0);
  return bytes;
}

export function castTo(type: ElementType): Attributes {
  return { to: BigInt(ELEMENT_TYPES[type]) };
}

function encodeNode({ operator, inputs, output, attributes = {} }: OnnxNode): Message[] {
  return [
    ...inputs.map((name) => text(1, name)),
    text(2, output),
    text(4, operator.replace(`${OWN_DOMAIN}.`, "")),
    ...Object.entries(attributes).map(([name, value]) =>
      nested(5, [text(1, name), ...encodeAttribute(value)]),
    ),
    operator.startsWith(OWN_DOMAIN) ? text(7, OWN_DOMAIN) : [],
  ];
}

function encodeAttribute(value: Attributes[string]): Message[] {
  if (typeof value === "number")
    return [[varint(2 * 8 + 5), bytesOf(Float32Array.of(value))], integer(20, 1)];
  if (typeof value === "bigint") return [integer(3, value), integer(20, 2)];
  if (typeof value === "string") return [text(4, value), integer(20, 3)];
  return [...value.map((item) => integer(8, item)), integer(20, 7)];
}

function encodeTensor({ name, type, shape, data }: OnnxTensor): Message[] {
  const lengths = shape.map((length) => integer(1, length));
  return [...lengths, integer(2, ELEMENT_TYPES[type]), text(8, name), nested(9, [[bytesOf(data)]])];
}

/** It has no shape, since the number of rows changes from run to run. */
function encodeValue({ name, type }: OnnxValue): Message[] {
  return [text(1, name), nested(2, [nested(1, [integer(1, ELEMENT_TYPES[type])])])];
}

function integer(field: number, value: number | bigint): Message {
  return [varint(field * 8), varint(value)];
}

function text(field: number, value: string): Message {
  return nested(field, [[new TextEncoder().encode(value)]]);
}

function nested(field: number, fields: Message[]): Message {
  const pieces = fields.flat();
  return [varint(field * 8 + 2), varint(lengthOf(pieces))].concat(pieces);
}

function varint(value: number | bigint): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.of(...bytes, Number(rest));
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function lengthOf(message: Message): number {
  return message.reduce((sum, { length }) => sum + length, 0);
}

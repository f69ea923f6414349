import { toXml } from "xast-util-to-xml";
import type { x } from "xastscript";
import { decimal, type StreamedFile, textFile } from "../io/chunks.ts";

export type Element = ReturnType<typeof x> & { type: "element" };
type Child = Element["children"][number];

export function numbers(values: readonly number[]): string {
  return values.map(decimal).join(" ");
}

/** For what may be far under a millionth. */
export function significant(value: number): string {
  return String(Number(value.toPrecision(7)));
}

/** The text must not be the user's: XML has no escapes in a comment. */
export function comment(text: string): Child {
  return { type: "comment", value: ` ${text} ` };
}

/** With an element a line, for people to edit. */
export function xmlFile(path: string, root: Element): StreamedFile {
  const text = toXml(indented(root, "\n"), { closeEmptyElements: true, tightClose: true });
  return textFile(path, `<?xml version="1.0" encoding="UTF-8"?>\n${text}\n`);
}

/** XML cannot hold most control characters, even escaped. */
export function xmlText(text: string): string {
  return text.replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, "\uFFFD");
}

function indented(node: Child, margin: string): Child {
  if (node.type !== "element" || node.children.every(({ type }) => type === "text")) return node;
  const inner = `${margin}  `;
  const children = node.children.flatMap((child): Child[] => [
    { type: "text", value: inner },
    indented(child, inner),
  ]);
  return { ...node, children: [...children, { type: "text", value: margin }] };
}

// The names that a brain's files declare, read from their JSON whether or not they compile.

import type { Json } from "../protocol";
import { isDescribed, isObject, objectOf, textOf, textsOf, type JsonObject } from "./json";

export interface Word {
  name: string;
  /** Its type or kind, in a word or two. */
  detail: string;
  summary?: string;
}

/** The type of an input, a motor, a field or an argument. */
export function typeName(declared: Json | undefined): string {
  if (!isObject(declared)) return textOf(declared) ?? "";
  return "list" in declared ? "list" : typeName(declared.type);
}

/** The type of a memory or a param. */
export function valueType(declared: Json | undefined): string {
  if (isDescribed(declared)) return "type" in declared ? typeName(declared.type) : valueType(declared.value);
  if (typeof declared === "object") return `vec${Object.keys(declared ?? {}).length}`;
  return typeof declared === "boolean" ? "bool" : typeof declared === "string" ? "text" : "number";
}

export function wordsIn(section: Json | undefined, detail: (value: Json | undefined) => string, prefix = ""): Word[] {
  return Object.entries(objectOf(section)).map(([name, value]) => ({ name: prefix + name, detail: detail(value) }));
}

/** The entries of a section of all files. Where a variant gives one anew, its own counts, which comes first. */
export function entriesOf(files: Json[], section: string): Map<string, JsonObject> {
  const entries = new Map<string, JsonObject>();
  for (const held of files.map((file) => objectOf(file)[section])) {
    // Events may be a list of names.
    const own = [...textsOf(held).map((name) => [name, {}] as const), ...Object.entries(objectOf(held))];
    for (const [name, value] of own) if (!entries.has(name)) entries.set(name, objectOf(value));
  }
  return entries;
}

/** The names of a section of all files, and of their boards. A base comes last, and gives the type. */
export function wordsOf(files: Json[], section: string, detail: (value: Json | undefined) => string): Word[] {
  const own = files.flatMap((file) => wordsIn(objectOf(file)[section], detail));
  const shared = [...entriesOf(files, "boards")].flatMap(([name, board]) =>
    wordsIn(board[section], detail, `${name}.`),
  );
  return [...new Map([...own, ...shared].map((word) => [word.name, word])).values()];
}

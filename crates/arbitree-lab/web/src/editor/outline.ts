// The parts of a brain that can be selected, read from its text whether or not it compiles.

import { getNodeValue, parseTree, type Node, type ParseError } from "jsonc-parser";
import type { Json } from "../protocol";
import { isObject, join, objectOf, textOf, type JsonObject } from "./json";
import { namesItem, ownKeys, type Vocabulary } from "./vocabulary";

export type Role = "node" | "state" | "transition" | "goal" | "step";

export interface Part {
  /** Its JSON pointer; for a slot, that of what would fill it. */
  id: string;
  /** `any` holds a machine's own transitions. */
  role: Role | "any" | "slot";
  /** What a slot is for. */
  takes?: Role;
  /** For the empty root of a variant, the file whose root it takes. */
  inherits?: string;
  /** Its key in its parent, or its name if it is a state. */
  key: string;
  /** Set for an item of an array, and for a state. */
  list?: { id: string; index: number; length: number };
  value: JsonObject;
  from: number;
  to: number;
  parent: Part | null;
  children: Part[];
  /** The name of the tree that it is in; null in the root. */
  tree: string | null;
}

export interface Parsed {
  syntax: Node;
  value: Json;
}

export interface Outline {
  parts: Map<string, Part>;
  roots: Part[];
}

/** Null while the text is not JSON. */
export function parse(text: string): Parsed | null {
  const errors: ParseError[] = [];
  try {
    const syntax = parseTree(text, errors, { allowTrailingComma: true });
    return syntax?.type === "object" && !errors.length ? { syntax, value: getNodeValue(syntax) } : null;
  } catch (error) {
    // Thousands of open brackets overflow the parser's stack. The server's check names the limit.
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function membersOf(syntax: Node | undefined): [string, Node][] {
  if (syntax?.type === "array") return (syntax.children ?? []).map((item, index) => [String(index), item]);
  return (syntax?.children ?? []).flatMap(({ children: [key, value] = [] }) => (value ? [[key?.value, value]] : []));
}

function member(syntax: Node | undefined, key: string): Node | undefined {
  return membersOf(syntax).find(([name]) => name === key)?.[1];
}

/** Where a value is written, with its key. */
function spanOf(syntax: Node): { from: number; to: number } {
  return {
    from: (syntax.parent?.type === "property" ? syntax.parent : syntax).offset,
    to: syntax.offset + syntax.length,
  };
}

/** Where the value at a JSON pointer is written. */
export function spanAt({ syntax }: Parsed, pointer: string): { from: number; to: number } | null {
  let found: Node | undefined = syntax;
  for (const step of pointer.split("/").slice(1))
    found = membersOf(found).find(([key]) => join("", key) === `/${step}`)?.[1];
  return found ? spanOf(found) : null;
}

/** An object of the file, which parts are found in. */
interface Holder {
  id: string;
  syntax: Node | undefined;
  value: JsonObject;
  part: Part | null;
  tree: string | null;
}

/** Deeper than any brain that loads. */
const MAX_POINTER = 4000;

export function outlineOf({ syntax, value }: Parsed, vocabulary: Vocabulary): Outline {
  const outline: Outline = { parts: new Map(), roots: [] };

  function add(holder: Holder, fields: Pick<Part, "id" | "role" | "key"> & Partial<Part>): Part {
    const part = { value: {}, from: -1, to: -1, parent: holder.part, children: [], tree: holder.tree, ...fields };
    outline.parts.set(part.id, part);
    (holder.part?.children ?? outline.roots).push(part);
    return part;
  }

  function read(holder: Holder, syntax: Node, fields: Pick<Part, "id" | "key" | "value" | "list"> & { role: Role }) {
    const part = add(holder, { ...fields, ...spanOf(syntax) });
    const inner = { id: part.id, syntax, value: part.value, part, tree: part.tree };
    if (part.id.length > MAX_POINTER) return;
    if (part.role === "node") readNode(inner);
    if (part.role === "transition" || part.role === "step") child(inner, "do", part.role === "step");
    if (part.role === "state") {
      for (const key of ["enter", "do", "exit"]) child(inner, key, key === "do" && !part.value.end);
      list(inner, "transitions", "transition");
    }
  }

  function child(holder: Holder, key: string, offered: boolean) {
    const [id, found] = [join(holder.id, key), member(holder.syntax, key)];
    if (found) read(holder, found, { id, role: "node", key, value: objectOf(holder.value[key]) });
    else if (offered) add(holder, { id, role: "slot", takes: "node", key });
  }

  function list(holder: Holder, key: string, role: Role): number {
    const [id, members] = [join(holder.id, key), membersOf(member(holder.syntax, key))];
    const values = holder.value[key] as JsonObject;
    members.forEach(([step, syntax], index) => {
      const list = { id, index, length: members.length };
      read(holder, syntax, {
        id: join(id, step),
        role,
        key: role === "state" ? step : key,
        list,
        value: objectOf(values[step]),
      });
    });
    return members.length;
  }

  function offer(holder: Holder, key: string, takes: Role) {
    // No state can have the empty name, so its pointer is free for the slot.
    add(holder, { id: join(holder.id, key, takes === "state" ? "" : "-"), role: "slot", takes, key });
  }

  function readNode(node: Holder) {
    const keys = ownKeys(vocabulary, node.value);
    const transitions = member(node.syntax, "transitions");
    if (transitions?.children?.length) {
      const part = add(node, {
        id: join(node.id, "transitions"),
        role: "any",
        key: "transitions",
        ...spanOf(transitions),
      });
      list({ ...node, part }, "transitions", "transition");
    }
    for (const { name, kind } of keys) {
      if (kind === "child") child(node, name, true);
      if (kind === "children" && !list(node, name, "node")) offer(node, name, "node");
      if (kind === "states" || kind === "goals" || kind === "steps") {
        const role = ({ states: "state", goals: "goal", steps: "step" } as const)[kind];
        list(node, name, role);
        offer(node, name, role);
      }
    }
    // A mistyped `type` must not hide what lies beneath it.
    for (const [name, held] of Object.entries(node.value)) {
      if (keys.some((key) => key.name === name)) continue;
      if (name === "children") list(node, name, "node");
      else if (isObject(held) && typeof held.type === "string") child(node, name, false);
    }
  }

  child({ id: "", syntax, value: objectOf(value), part: null, tree: null }, "root", true);
  const [root] = outline.roots;
  if (root?.role === "slot") root.inherits = textOf(objectOf(value).extends);
  const trees = objectOf(objectOf(value).trees);
  for (const [tree, found] of membersOf(member(syntax, "trees"))) {
    child({ id: join("/trees", tree), syntax: found, value: objectOf(trees[tree]), part: null, tree }, "root", true);
  }
  return outline;
}

/** The innermost part that is written at an offset. */
export function partAt(outline: Outline, offset: number): Part | undefined {
  const within = (parts: Part[]): Part | undefined => {
    const part = parts.find(({ from, to }) => from <= offset && offset <= to);
    return part && (within(part.children) ?? part);
  };
  return within(outline.roots);
}

/** The part at a pointer, or the nearest that holds it. */
export function partNear(outline: Outline, pointer: string): Part | undefined {
  for (let id = pointer; id; id = id.slice(0, Math.max(0, id.lastIndexOf("/")))) {
    const part = outline.parts.get(id);
    if (part) return part;
  }
}

export function ancestors(part: Part): Part[] {
  return part.parent ? [part.parent, ...ancestors(part.parent)] : [];
}

/** The names of the items that a part, or what lies beneath it, can read. */
export function itemsAround(part: Part, vocabulary: Vocabulary): string[] {
  const overLists = [part, ...ancestors(part)].filter(({ value }) => ownKeys(vocabulary, value).some(namesItem));
  return overLists.map(({ value }) => textOf(value.as) ?? "it").flatMap((item) => [item, `${item}_index`]);
}

/** The machine that a state or transition belongs to; a node itself. */
export function nodeOf(part: Part): Part {
  return part.role === "node" || !part.parent ? part : nodeOf(part.parent);
}

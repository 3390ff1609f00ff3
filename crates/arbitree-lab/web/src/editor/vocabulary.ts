// The node types and names that one brain can use: the registry's, and those that its files declare.

import type { Json, ValueType } from "../protocol";
import { isObject, keysOf, objectOf, textOf, textsOf, type JsonObject } from "./json";
import type { Key, Reference, Spec } from "./server";

export interface Word {
  name: string;
  /** Its type or kind, in a word or two. */
  detail: string;
  summary?: string;
}

export interface Vocabulary {
  worlds: string[];
  types: Map<string, Spec>;
  arbiters: Spec[];
  common: Key[];
  parts: Spec[];
  /** All that an expression can read or call. */
  words: Word[];
  motors: Word[];
  memory: Word[];
  events: string[];
  lists: string[];
  trees: Map<string, { file: string | null; args: Word[] }>;
}

function typeName(declared: Json | undefined): string {
  if (!isObject(declared)) return textOf(declared) ?? "";
  return "list" in declared ? "list" : (textOf(declared.type) ?? "");
}

function literalType(value: Json | undefined): string {
  if (isObject(value)) return literalType(value.value);
  if (Array.isArray(value)) return `vec${value.length}`;
  return typeof value === "boolean" ? "bool" : typeof value === "string" ? "text" : "number";
}

function wordsIn(section: Json | undefined, detail: (value: Json | undefined) => string): Word[] {
  return Object.entries(objectOf(section)).map(([name, value]) => ({ name, detail: detail(value) }));
}

function actionSpec(name: string, action: JsonObject): Spec {
  const keys: Key[] = wordsIn(action.args, typeName).map((argument) => ({
    name: argument.name,
    summary: "An argument of the action.",
    kind: { value: argument.detail as ValueType },
    required: true,
  }));
  if (keysOf(action.returns).length) {
    const summary = `The memory that takes each result: ${keysOf(action.returns).join(", ")}.`;
    keys.push({ name: "into", summary, kind: "assignments" });
  }
  return { name, summary: textOf(action.note) ?? "An action that the game carries out.", family: "actions", keys };
}

/** `files` starts with the brain itself, whose name is null. */
export function vocabularyOf(reference: Reference, files: { name: string | null; value: Json }[]): Vocabulary {
  const declared = (section: string, detail: (value: Json | undefined) => string) =>
    files.flatMap(({ value }) => wordsIn(objectOf(value)[section], detail));
  const offered = (list: Reference["inputs"]) =>
    list.map(({ name, summary, type }) => ({ name, summary, detail: type }));

  const types = new Map(reference.nodes.map((spec) => [spec.name, spec]));
  const trees: Vocabulary["trees"] = new Map();
  for (const { name: file, value } of files) {
    for (const [name, action] of Object.entries(objectOf(objectOf(value).actions))) {
      types.set(name, actionSpec(name, objectOf(action)));
    }
    for (const [name, tree] of Object.entries(objectOf(objectOf(value).trees))) {
      trees.set(name, { file, args: wordsIn(objectOf(tree).args, typeName) });
    }
  }
  const inputs = [...declared("inputs", typeName), ...offered(reference.inputs)];
  const memory = declared("memory", literalType);
  const events = files.flatMap(({ value }) => textsOf(objectOf(value).events));
  events.push(...reference.events.map(({ name }) => name));
  return {
    worlds: reference.worlds,
    types,
    arbiters: reference.arbiters,
    parts: reference.parts,
    common: reference.common.filter((key) => key.name !== "type"),
    words: [
      ...inputs,
      ...memory,
      ...declared("params", literalType),
      ...declared("define", () => "definition"),
      ...events.map((name) => ({ name, detail: "event" })),
      ...[...trees].flatMap(([tree, { args }]) => args.map(({ name }) => ({ name, detail: `argument of ${tree}` }))),
      ...reference.functions.map(({ name, signature, summary }) => ({ name, detail: signature, summary })),
    ],
    motors: [...declared("motors", typeName), ...offered(reference.motors)],
    memory,
    events,
    lists: inputs.filter((input) => input.detail === "list").map((input) => input.name),
    trees,
  };
}

/** The keys of a node's type, and of its arbiter if it has one. */
export function ownKeys(vocabulary: Vocabulary, node: JsonObject): Key[] {
  const keys = vocabulary.types.get(textOf(node.type) ?? "")?.keys ?? [];
  const arbiter = node.type === "arbitrate" ? vocabulary.arbiters.find((spec) => spec.name === node.by) : undefined;
  return [...keys, ...(arbiter?.keys ?? []).filter((extra) => !keys.some((key) => key.name === extra.name))];
}

/** What a key that names something can name, or null if it takes any text. */
export function namesFor(vocabulary: Vocabulary, key: Key, machine: JsonObject): string[] | null {
  if (typeof key.kind === "object" && "choice" in key.kind) return key.kind.choice;
  if (key.kind !== "name") return null;
  const names: Record<string, string[]> = {
    tree: [...vocabulary.trees.keys()],
    event: vocabulary.events,
    from: vocabulary.lists,
    by: vocabulary.arbiters.map((spec) => spec.name),
    start: keysOf(machine.states),
    to: keysOf(machine.states),
  };
  return names[key.name] ?? null;
}

/** What can be assigned under a key such as `motors`. */
export function targetsFor(vocabulary: Vocabulary, key: string, node: JsonObject): Word[] {
  if (key === "motors") return vocabulary.motors;
  if (key === "with") return vocabulary.trees.get(textOf(node.tree) ?? "")?.args ?? [];
  return vocabulary.memory;
}

/** A value to start from, which does something visible. */
export function sampleOf(type: string): Json {
  const samples: Record<string, Json> = { bool: true, vec2: [0, 0], vec3: [0, 0, 0], text: "''" };
  return samples[type] ?? 1;
}

/** Something that can be added: an entry of the palette. */
export interface Template {
  title: string;
  summary: string;
  family: string;
  node: { [key: string]: Json };
}

function freshNode(vocabulary: Vocabulary, given: { [key: string]: Json }): Template["node"] {
  const node = { ...given };
  for (const key of ownKeys(vocabulary, given)) {
    if (key.name in node) continue;
    if (key.kind === "children" || key.kind === "goals" || key.kind === "steps") node[key.name] = [];
    else if (key.kind === "facts" || (key.kind === "assignments" && key.required)) node[key.name] = {};
    else if (key.required && typeof key.kind === "object" && "value" in key.kind) {
      node[key.name] = sampleOf(key.kind.value);
    } else if (key.required) {
      const [first] = namesFor(vocabulary, key, {}) ?? [];
      if (first !== undefined) node[key.name] = first;
    }
  }
  return node;
}

/** Every type of node, with one entry for each arbiter and for each tree. */
export function templatesOf(vocabulary: Vocabulary): Template[] {
  const entry = (title: string, { summary, family }: Omit<Spec, "name" | "keys">, given: Template["node"]) => ({
    title,
    summary,
    family,
    node: freshNode(vocabulary, given),
  });
  const all = [...vocabulary.types.values()].flatMap((spec) => {
    if (spec.name !== "arbitrate") return [entry(spec.name, spec, { type: spec.name })];
    return vocabulary.arbiters.map(({ name: by, summary }) =>
      entry(`arbitrate by ${by}`, { summary, family: spec.family }, { type: spec.name, by }),
    );
  });
  for (const [tree, { args }] of vocabulary.trees) {
    const samples = Object.fromEntries(args.map(({ name, detail }) => [name, sampleOf(detail)]));
    const given = { type: "call", tree, ...(args.length > 0 && { with: samples }) };
    all.push(entry(`call ${tree}`, { summary: `Runs the tree ${tree}.`, family: "your trees" }, given));
  }
  return all;
}

/** Those that match a query, best first. */
export function matching<T extends { title: string; summary: string }>(choices: T[], query: string): T[] {
  const wanted = query.trim().toLowerCase().replaceAll("_", " ");
  const rank = (choice: T) => {
    const title = choice.title.toLowerCase().replaceAll("_", " ");
    const tests = [title === wanted, title.startsWith(wanted), title.includes(wanted)];
    return [...tests, choice.summary.toLowerCase().includes(wanted)].indexOf(true);
  };
  return choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
}

// The node types and names that one brain can use: the registry's, and those that its files declare.

import type { Json } from "../protocol";
import { entriesOf, typeName, valueType, wordsIn, wordsOf, type Word } from "./declared";
import { keysOf, objectOf, textOf, textsOf, type JsonObject } from "./json";
import type { Key, Reference, Spec } from "./server";

export const PLAIN_TYPES = ["bool", "number", "vec2", "vec3", "text", "id"];

export interface Vocabulary {
  worlds: string[];
  /** The types of nodes. */
  types: Map<string, Spec>;
  /** The records and enums. */
  dataTypes: Map<string, JsonObject>;
  arbiters: Spec[];
  common: Key[];
  parts: Spec[];
  /** All that an expression can read or call. */
  words: Word[];
  motors: Word[];
  /** With that of the boards. */
  memory: Word[];
  /** Each with the fields of its data. */
  events: Map<string, Word[]>;
  claims: string[];
  /** What each action returns. */
  results: Map<string, Word[]>;
  trees: Map<string, { file: string | null; args: (Word & { required: boolean })[]; memory: Word[] }>;
}

function argumentsOf({ args }: JsonObject) {
  return wordsIn(args, typeName).map((word) => {
    const fallback = objectOf(objectOf(args)[word.name]).default;
    return { ...word, required: fallback === undefined, fallback };
  });
}

function actionSpec(name: string, action: JsonObject): Spec {
  const keys: Key[] = argumentsOf(action).map(({ name, detail, required, fallback }) => {
    const live = textsOf(action.live).includes(name) ? " It is live: the game hears of each change." : "";
    const usual = typeof fallback === "string" ? ` If it is left out, it is ${fallback}.` : "";
    const summary = `An argument of the action.${live}${usual}`;
    return { name, summary, kind: { value: detail }, required, default: usual ? undefined : fallback };
  });
  if (keysOf(action.returns).length) {
    const summary = `The memory that takes each result: ${keysOf(action.returns).join(", ")}.`;
    keys.push({ name: "into", summary, kind: "assignments" });
  }
  return { name, summary: textOf(action.note) ?? "An action that the game carries out.", family: "actions", keys };
}

/** `files` starts with the brain itself, whose name is null. */
export function vocabularyOf(reference: Reference, files: { name: string | null; value: Json }[]): Vocabulary {
  const values = files.map(({ value }) => value);
  const offered = (list: Reference["inputs"]) =>
    list.map(({ name, summary, shape }) => ({ name, summary, detail: shape.kind }));

  const actions = [...entriesOf(values, "actions")];
  const specs = [...reference.nodes, ...actions.map(([name, action]) => actionSpec(name, action))];
  const trees: Vocabulary["trees"] = new Map();
  for (const [name, tree] of entriesOf(values, "trees")) {
    const file = files.find(({ value }) => keysOf(objectOf(value).trees).includes(name))?.name ?? null;
    trees.set(name, { file, args: argumentsOf(tree), memory: wordsIn(tree.memory, valueType) });
  }
  const events: Vocabulary["events"] = new Map();
  for (const [name, { data }] of entriesOf(values, "events")) events.set(name, wordsIn(data, typeName));
  for (const { name, data } of reference.events) events.set(name, offered(data));
  const memory = wordsOf(values, "memory", valueType);
  const claims = wordsOf(values, "claims", () => "claim");
  const definitions = [...entriesOf(values, "define").keys()];
  return {
    worlds: reference.worlds,
    types: new Map(specs.map((spec) => [spec.name, spec])),
    dataTypes: entriesOf(values, "types"),
    arbiters: reference.arbiters,
    parts: reference.parts,
    common: reference.common.filter((key) => key.name !== "type"),
    words: [
      ...wordsOf(values, "inputs", typeName),
      ...offered(reference.inputs),
      ...memory,
      ...wordsOf(values, "params", valueType),
      ...claims,
      ...definitions.map((key) => ({
        name: key.replace(/\s*\(.*/, ""),
        detail: key.includes("(") ? key : "definition",
      })),
      ...[...events].flatMap(([name, data]) => [
        { name, detail: "event" },
        ...data.map((field) => ({ ...field, name: `${name}.${field.name}` })),
      ]),
      ...[...trees].flatMap(([tree, { args, memory }]) =>
        [...args, ...memory].map((word) => ({ ...word, summary: `Of the tree ${tree}.` })),
      ),
      ...reference.functions.map(({ name, signature, summary }) => ({ name, detail: signature, summary })),
    ],
    motors: [...wordsOf(values, "motors", typeName), ...offered(reference.motors)],
    memory,
    events,
    claims: claims.map(({ name }) => name),
    results: new Map(actions.map(([name, action]) => [name, wordsIn(action.returns, typeName)])),
    trees,
  };
}

/** The keys of a node's type, and of its arbiter if it has one. */
export function ownKeys(vocabulary: Vocabulary, node: JsonObject): Key[] {
  const keys = vocabulary.types.get(textOf(node.type) ?? "")?.keys ?? [];
  const arbiter = node.type === "arbitrate" ? vocabulary.arbiters.find((spec) => spec.name === node.by) : undefined;
  return [...keys, ...(arbiter?.keys ?? []).filter((extra) => !keys.some((key) => key.name === extra.name))];
}

/** Whether a key gives the name of the item of a node over a list. */
export function namesItem({ name, kind }: Key): boolean {
  return name === "as" && kind === "name";
}

/** The memory that can be written in a tree, or with null outside all. */
function memoryIn(vocabulary: Vocabulary, tree: string | null): Word[] {
  return [...(vocabulary.trees.get(tree ?? "")?.memory ?? []), ...vocabulary.memory];
}

/** What a key that names something can name, or null if it takes any text. `node` has it, or a part of that does. */
export function namesFor(vocabulary: Vocabulary, key: Key, node: JsonObject, tree: string | null): string[] | null {
  if (typeof key.kind === "object" && "choice" in key.kind) return key.kind.choice;
  if (key.kind !== "name") return null;
  const ofType = (words: Word[], ...types: string[]) =>
    words.filter(({ detail }) => types.includes(detail)).map(({ name }) => name);
  const names: Record<string, () => string[]> = {
    tree: () => [...vocabulary.trees.keys()],
    event: () => [...vocabulary.events.keys()],
    what: () => vocabulary.claims,
    from: () => ofType(node.type === "remove" ? memoryIn(vocabulary, tree) : vocabulary.words, "list"),
    by: () => vocabulary.arbiters.map((spec) => spec.name),
    start: () => keysOf(node.states),
    to: () => (node.type === "machine" ? keysOf(node.states) : ofType(memoryIn(vocabulary, tree), "number", "list")),
  };
  return names[key.name]?.() ?? null;
}

/** What can be assigned under a key such as `motors`. */
export function targetsFor(vocabulary: Vocabulary, key: string, node: JsonObject, tree: string | null): Word[] {
  if (key === "motors") return vocabulary.motors;
  if (key !== "with") return memoryIn(vocabulary, tree);
  return vocabulary.trees.get(textOf(node.tree) ?? "")?.args ?? vocabulary.events.get(textOf(node.event) ?? "") ?? [];
}

/** What a node's `into` can store: the results of its action, or the memory of the tree that it calls. */
export function resultsOf(vocabulary: Vocabulary, node: JsonObject): Word[] {
  return vocabulary.results.get(textOf(node.type) ?? "") ?? vocabulary.trees.get(textOf(node.tree) ?? "")?.memory ?? [];
}

/** A value to start from, which does something visible. */
export function sampleOf({ dataTypes }: Vocabulary, type: string): Json {
  const declared = dataTypes.get(type);
  if (declared) return "enum" in declared ? `'${textsOf(declared.enum)[0] ?? ""}'` : {};
  const samples: Record<string, Json> = { bool: true, vec2: [0, 0], vec3: [0, 0, 0], text: "''", id: "none", list: [] };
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
      node[key.name] = sampleOf(vocabulary, key.kind.value);
    } else if (key.required && key.kind === "any_value") node[key.name] = 1;
    else if (key.required) {
      const [first] = namesFor(vocabulary, key, given, null) ?? [];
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
    const needed = args.filter(({ required }) => required);
    const samples = Object.fromEntries(needed.map(({ name, detail }) => [name, sampleOf(vocabulary, detail)]));
    const given = { type: "call", tree, ...(needed.length > 0 && { with: samples }) };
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

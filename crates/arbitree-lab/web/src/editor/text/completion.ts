import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { findNodeAtLocation, getLocation, getNodeValue, parseTree, type JSONPath } from "jsonc-parser";
import type { Word } from "../declared";
import { objectOf, textOf, type JsonObject } from "../json";
import { useEditor, wordsInReach } from "../store";
import { namesFor, ownKeys, PLAIN_TYPES, targetsFor, type Vocabulary } from "../vocabulary";

const WORD = /[\p{L}\p{N}_.]*$/u;

function optionsOf(words: Word[]): Completion[] {
  return words.map(({ name, detail, summary }) => ({ label: name, detail, info: summary }));
}

function wordsAt(vocabulary: Vocabulary, path: JSONPath, isKey: boolean, objectAt: (path: JSONPath) => JsonObject) {
  const node = objectAt(path.slice(0, -1));
  const tree = path[0] === "trees" ? (textOf(path[1]) ?? null) : null;
  const isInNode = path[tree === null ? 0 : 2] === "root";
  const keys = node.type === undefined || !isInNode ? [] : [...ownKeys(vocabulary, node), ...vocabulary.common];
  if (isKey) {
    const holder = objectAt(path.slice(0, -2));
    const assigned = ownKeys(vocabulary, holder).find((key) => key.name === path.at(-2) && key.kind === "assignments");
    if (assigned) return targetsFor(vocabulary, assigned.name, holder, tree);
    return keys.filter((key) => !(key.name in node)).map(({ name, summary }) => ({ name, summary, detail: "" }));
  }
  if (path.at(-1) === "type" && !isInNode) {
    return [...PLAIN_TYPES, ...vocabulary.dataTypes.keys()].map((name) => ({ name, detail: "type" }));
  }
  if (path.at(-1) === "type") {
    return [...vocabulary.types.values()].map(({ name, summary, family }) => ({ name, summary, detail: family }));
  }
  const key = keys.find((key) => key.name === path.at(-1));
  const names = key && namesFor(vocabulary, key, node, tree);
  if (names) return names.map((name) => ({ name, detail: "" }));
  return key?.kind === "name" || path.length < 2 ? [] : wordsInReach();
}

/** Offers node types, their keys, and the names that an expression can read, inside a string. */
export function complete(context: CompletionContext): CompletionResult | null {
  const { vocabulary } = useEditor.getState();
  const word = context.matchBefore(WORD);
  if (!vocabulary || !word) return null;
  const text = context.state.doc.toString();
  const { path, isAtPropertyKey, previousNode: string } = getLocation(text, context.pos);
  if (!string || text[string.offset] !== '"' || context.pos >= string.offset + string.length) return null;
  if (!word.text && !context.explicit && context.pos !== string.offset + 1) return null;
  const syntax = parseTree(text);
  const objectAt = (path: JSONPath) => {
    const found = syntax && findNodeAtLocation(syntax, path);
    return found ? objectOf(getNodeValue(found)) : {};
  };
  const options = optionsOf(wordsAt(vocabulary, path, isAtPropertyKey, objectAt));
  return { from: word.from, options, validFor: /^[\p{L}\p{N}_.]*$/u };
}

// How the parts of a brain are drawn.

import type { Item } from "../graph/model";
import { isObject, join, keysOf, objectOf, show, textOf } from "./json";
import { nodeOf, type Part } from "./outline";

/** Keys that the card shows in another way. */
const UNLISTED = ["type", "name", "note", "disabled"];
/** Those that it does only for one role or type. An action may have an argument of the same name. */
const UNLISTED_IN = [
  "machine start",
  "machine transitions",
  "state end",
  "state transitions",
  "transition to",
  "call tree",
  "arbitrate by",
];
/** Keys that say nothing which their value does not. */
const BARE = ["that", "test", "motors", "memory", "with", "message", "want", "event"];

/** The tree that a `call` runs, or the arbiter of an `arbitrate`. */
function variantOf({ value }: Part): string | undefined {
  return textOf(value.type === "call" ? value.tree : value.type === "arbitrate" ? value.by : undefined);
}

export function titleOf(part: Part): string {
  const { role, value } = part;
  if (part.inherits) return `as in ${part.inherits}`;
  if (role === "slot") return part.takes === "node" ? "add a node" : `add a ${part.takes}`;
  if (role === "any") return "any state";
  if (role === "state") return part.key;
  if (role === "transition") return `to ${show(value.to)}`;
  return textOf(value.name) || variantOf(part) || textOf(value.type) || role;
}

/** The part's settings, in a few words each. */
export function linesOf(part: Part): string[] {
  const { role, value } = part;
  const owner = role === "node" ? show(value.type) : role;
  const holdsParts = (key: string) => key === "states" || part.children.some((child) => child.key === key);
  const lines = Object.entries(value).flatMap(([key, held]) => {
    if (UNLISTED.includes(key) || UNLISTED_IN.includes(`${owner} ${key}`) || holdsParts(key)) return [];
    if (key === "facts") return keysOf(held).length ? [keysOf(held).join(", ")] : [];
    const prefix = BARE.includes(key) ? "" : `${key} `;
    if (!isObject(held)) return [held === true && prefix ? key : prefix + show(held)];
    return Object.entries(held).map(([name, assigned]) => `${prefix}${name} = ${show(assigned)}`);
  });
  const kind = [value.type, variantOf(part)].filter((word) => word !== undefined).map(show);
  if (value.name !== undefined && kind.length) lines.unshift(kind.join(" "));
  if (role === "state" && value.end !== undefined) lines.push(`ends in ${show(value.end)}`);
  return lines;
}

export function itemOf(part: Part, folded: Set<number>): Item {
  const machine = nodeOf(part);
  const transitions = part.children.filter((child) => child.role === "transition");
  const drawn = part.children.flatMap((child) => (child.role === "transition" ? child.children : [child]));
  const isPlaced = part.parent && !part.list && (part.role === "node" || part.takes === "node");
  const place = part.parent?.role === "transition" ? "on →" : part.key;
  return {
    id: part.id,
    role: part.role === "slot" ? "slot" : part.role === "state" || part.role === "any" ? "state" : "node",
    title: titleOf(part),
    kind: part.role === "node" ? textOf(part.value.type) : part.role,
    lines: linesOf(part),
    place: isPlaced && !["child", "children"].includes(place) ? place : undefined,
    start: part.role === "state" && machine.value.start === part.key,
    end: part.role === "state" ? textOf(part.value.end) : undefined,
    exits: transitions.map((transition) => ({
      id: transition.id,
      label: linesOf(transition).join(", ") || "at once",
      to: Object.hasOwn(objectOf(machine.value.states), show(transition.value.to))
        ? join(machine.id, "states", show(transition.value.to))
        : "",
    })),
    disabled: part.value.disabled === true,
    folded: folded.has(part.from),
    children: drawn.map((child) => itemOf(child, folded)),
  };
}

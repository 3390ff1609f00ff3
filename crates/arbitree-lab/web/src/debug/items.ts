import type { Item, Look } from "../graph/model";
import type { Breakpoint, Inspection, NodeView } from "../protocol";
import type { Annotations } from "../store";
import { labelOf, show, statusOf } from "./values";

// A node's card has its index as id. States and transitions add theirs: "4/state/1", "4/exit/0".
export const stateId = (machine: number, state: number | "any") => `${machine}/state/${state}`;
const exitId = (machine: number, transition: number) => `${machine}/exit/${transition}`;

/** The node that a card or an exit belongs to. */
export const nodeOf = (id: string): number => parseInt(id, 10);

/** The index of the state that a card shows; NaN for any other card. */
export const stateOf = (id: string): number => Number(id.split("/state/")[1]);

const GUARDS = ["if", "while", "until"];
const UNSPOKEN_KEYS = ["motors", "memory", "test", "that"];
const UNSPOKEN_PLACES = ["root", "child", "children", "do"];

function linesOf({ name, kind, settings }: NodeView): string[] {
  const guardsFirst = settings
    .filter(([key]) => name || kind !== "call" || key !== "tree")
    .toSorted(([a], [b]) => Number(GUARDS.includes(b)) - Number(GUARDS.includes(a)));
  const lines = guardsFirst.map(([key, text]) => {
    if (UNSPOKEN_KEYS.includes(key)) return text;
    return text === "true" && !GUARDS.includes(key)
      ? key
      : `${key}${GUARDS.includes(key) || key === "by" ? "" : ":"} ${text}`;
  });
  return name && !lines.length && name !== kind ? [kind] : lines;
}

/** The brain as the graph draws it. */
export function itemsOf(nodes: NodeView[], folded: ReadonlySet<string>, index = 0): Item {
  const node = nodes[index] as NodeView;
  const placeOf = (child: number) => nodes[child]?.place ?? "";
  const childItem = (child: number): Item => {
    const item = itemsOf(nodes, folded, child);
    const place = placeOf(child);
    const step = /^steps\.(.*)\.do$/.exec(place)?.[1];
    if (step)
      return { ...item, title: step, lines: [...(step === item.title ? [] : [item.title]), ...(item.lines ?? [])] };
    const word = place.includes("transitions.") ? "on way" : place.slice(place.lastIndexOf(".") + 1);
    return { ...item, place: node.kind === "call" || UNSPOKEN_PLACES.includes(word) ? undefined : word };
  };
  const exitsFrom = (from: number | null) =>
    node.transitions.flatMap((transition, at) =>
      transition.from === from
        ? [{ id: exitId(index, at), label: transition.label, to: stateId(index, transition.to) }]
        : [],
    );
  const state = (id: string, title: string, from: number | null, prefix: string): Item => ({
    id,
    role: "state",
    title,
    exits: exitsFrom(from),
    folded: folded.has(id),
    children: node.children.filter((child) => placeOf(child).startsWith(prefix)).map(childItem),
  });

  const states = node.states.map(({ name, start, end }, at) => ({
    ...state(stateId(index, at), name, at, `states.${name}.`),
    start,
    end: end ?? undefined,
  }));
  const anyState = exitsFrom(null).length ? [state(stateId(index, "any"), "any state", null, "transitions")] : [];
  return {
    id: String(index),
    role: "node",
    title: labelOf(node),
    kind: node.kind,
    lines: linesOf(node),
    folded: folded.has(String(index)),
    children: states.length ? [...states, ...anyState] : node.children.map(childItem),
  };
}

/** How each card looks at the tick shown. */
export function looksOf(
  nodes: NodeView[],
  inspection: Inspection | null,
  breakpoints: Breakpoint[],
  annotations: Annotations | null,
): Record<string, Look> {
  const looks: Record<string, Look> = {};
  const reports = new Map(inspection?.report.nodes?.map((report) => [report.node, report]));
  const stopsAt = new Set(breakpoints.map(({ node }) => node));
  nodes.forEach(({ identity, states, transitions }, index) => {
    const report = reports.get(index);
    const status = statusOf(report);
    const won = inspection?.report.motors?.filter(({ source }) => source === index).map(({ motor }) => motor) ?? [];
    const score = report?.score === undefined ? [] : [`score ${show(report.score)}`];
    looks[index] = {
      status,
      idle: reports.size > 0 && !status,
      badge: [...score, ...won].join(" · ") || undefined,
      note: report?.error ? { text: report.error, tone: "bad" } : annotations?.nodes[identity],
      breakpoint: stopsAt.has(identity),
      forced: !!inspection?.forces[identity],
    };
    states.forEach(({ name }, at) => {
      const current = report?.state === name;
      looks[stateId(index, at)] = {
        status: current ? (status ?? "running") : undefined,
        idle: reports.size > 0 && !current,
        note: annotations?.states?.[`${identity}/${at}`],
      };
    });
    transitions.forEach((_, at) => {
      looks[exitId(index, at)] = {
        status: report?.transition?.index === at ? "running" : undefined,
        note: annotations?.transitions?.[`${identity}/${at}`],
      };
    });
  });
  return looks;
}

// What can be done to a part. Each function is to be called in turn.

import type { Zone } from "../graph/model";
import type { Json } from "../protocol";
import { titleOf } from "./cards";
import { edit, inTurn } from "./editing";
import { open } from "./files";
import { freeName, join, keysOf, objectOf, textOf } from "./json";
import { nodeOf, parse, type Part, type Role } from "./outline";
import { place, roleOf, slotIn } from "./placement";
import { AskName } from "./popups/AskName";
import { Picker } from "./popups/Picker";
import { server, type Edit } from "./server";
import { showPopup, useEditor } from "./store";
import { select } from "./text/view";
import { ownKeys, templatesOf, type Template, type Vocabulary } from "./vocabulary";

export async function editAndSelect(...edits: Edit[]) {
  if (edits.length) select(await edit(...edits));
}

function askName(title: string, action: string, initial: string, then: (name: string) => unknown) {
  const onName = (name: string) => inTurn(() => then(name));
  showPopup(<AskName title={title} label="Name" action={action} initial={initial} onName={onName} />);
}

function pickType(title: string, then: (node: Template["node"], vocabulary: Vocabulary) => unknown, wrappers = false) {
  const { vocabulary } = useEditor.getState();
  if (!vocabulary) return;
  const choices = templatesOf(vocabulary).filter(({ node }) => !wrappers || slotIn(vocabulary, node));
  showPopup(<Picker title={title} choices={choices} onPick={({ node }) => inTurn(() => then(node, vocabulary))} />);
}

export function put(role: Role, value: Json, target: Part, zone: Zone, name?: string) {
  const { at, first } = place(role, target, zone, name);
  return editAndSelect(...first, { op: "add", at, value });
}

export function addNodeAt(at: string) {
  pickType("Add a node", (value) => editAndSelect({ op: "add", at, value }));
}

export function add(role: Role, target: Part, zone: Zone) {
  if (role === "node") return pickType("Add a node", (node) => put(role, node, target, zone));
  if (role === "transition") return link(target.role === "transition" ? (target.parent ?? target) : target);
  const taken = nodeOf(target).children.map(titleOf);
  askName(`Add a ${role}`, "Add", freeName(role, taken), (name) => {
    const fresh: Record<typeof role, Json> = { state: {}, goal: { name, want: {} }, step: { name, effects: {} } };
    return put(role, fresh[role], target, zone, name);
  });
}

/** Adds what belongs in or after a part. */
export function addAt(part: Part, zone: Zone) {
  if (part.role === "slot") return add(part.takes ?? "node", part, zone);
  if (part.role === "any") return link(part);
  if (zone !== "into" || part.role === "goal") return add(part.role, part, zone);
  const offered = part.role === "node" && part.children.findLast((child) => child.role === "slot")?.takes;
  add(offered || "node", part, zone);
}

/** Adds a transition from a state, or from any state of a machine. */
export async function link(from: Part, to?: string) {
  if (to !== undefined) {
    // It has no condition yet: any that the user did not ask for would have to hold beside theirs.
    await put("transition", { to }, from, "into");
    return useEditor.setState({ side: "form" });
  }
  const choices = keysOf(nodeOf(from).value.states).map((title) => ({ title, summary: "", node: { type: "state" } }));
  showPopup(
    <Picker title="Add a transition to" choices={choices} onPick={({ title }) => inTurn(() => link(from, title))} />,
  );
}

export function wrap({ id: at }: Part) {
  const wrapIn = (wrapper: Template["node"], vocabulary: Vocabulary) =>
    editAndSelect({ op: "wrap", at, wrapper, slot: slotIn(vocabulary, wrapper) ?? "" });
  pickType("Wrap in", wrapIn, true);
}

export function changeType({ id: at }: Part) {
  pickType("Change the type to", async (template, vocabulary) => {
    const keys = ownKeys(vocabulary, template).map((key) => key.name);
    // The palette's entry also chose the arbiter or the tree.
    const chosen = Object.entries(template).filter(([key]) => key === "by" || key === "tree");
    await edit(
      { op: "change_type", at, template, keys },
      ...chosen.map(([key, value]): Edit => ({ op: "set", at: join(at, key), value })),
    );
    select(at);
  });
}

export function extract(part: Part) {
  const taken = [...(useEditor.getState().vocabulary?.trees.keys() ?? [])];
  const initial = freeName(textOf(part.value.name) ?? "subtree", taken);
  askName("Extract a tree", "Extract", initial, (name) => editAndSelect({ op: "extract", at: part.id, name }));
}

export function rename(part: Part) {
  const isState = part.role === "state";
  askName(`Rename the ${part.role}`, "Rename", isState ? part.key : (textOf(part.value.name) ?? ""), (to) =>
    editAndSelect(isState ? { op: "rename", at: part.id, to } : { op: "set", at: join(part.id, "name"), value: to }),
  );
}

export async function remove(part: Part) {
  const siblings = part.parent?.children.filter((other) => other.list && other.list.id === part.list?.id) ?? [];
  const index = siblings.indexOf(part);
  const next = siblings[index + 1] && (part.role === "state" ? siblings[index + 1] : part);
  await edit({ op: "remove", at: part.id });
  select((next ?? siblings[index - 1] ?? (part.list ? part.parent : part))?.id ?? null);
}

/** The system's clipboard is written late or not at all, so there is one here too. */
let clipboard = { text: "", name: "state", shared: true };

export async function copy(part: Part) {
  const copied = { text: await server.copy(useEditor.getState().text, part.id), name: part.key, shared: false };
  clipboard = copied;
  navigator.clipboard.writeText(copied.text).then(
    () => (copied.shared = true),
    () => undefined,
  );
}

export function hasCopied(): boolean {
  return clipboard.text !== "";
}

export function paste(target: Part, fromSystem?: string) {
  const text = fromSystem && clipboard.shared ? fromSystem : clipboard.text;
  const pasted = parse(text);
  if (!pasted) throw new Error("The clipboard holds no node, state, transition or step.");
  const { at, first } = place(roleOf(objectOf(pasted.value)), target, "into", clipboard.name);
  return editAndSelect(...first, { op: "paste", at, text });
}

export function fold({ from }: Part) {
  useEditor.setState(({ folded }) => ({
    folded: folded.includes(from) ? folded.filter((other) => other !== from) : [...folded, from],
  }));
}

/** Goes to the tree that a `call` runs, in whichever file it is. */
export async function followCall({ value }: Part) {
  const name = textOf(value.tree) ?? "";
  const tree = useEditor.getState().vocabulary?.trees.get(name);
  if (tree?.file) await open(tree.file);
  if (tree) select(join("/trees", name, "root"));
}

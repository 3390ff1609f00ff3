// Sends edits to the server one after another, so that each is made on the result of the last.

import type { Json } from "../protocol";
import { complain } from "../store";
import { server, type Edit } from "./server";
import { useEditor } from "./store";
import { replaceText, select } from "./text/view";

let queue: Promise<unknown> = Promise.resolve();

/** Runs a task after those before it, and tells the user if it fails. */
export function inTurn(task: () => unknown): void {
  queue = queue.then(task).catch(complain);
}

/** Makes edits as one step of the history, and gives a pointer to the result. To be called in turn. */
export async function edit(...edits: Edit[]): Promise<string> {
  const { text, broken } = useEditor.getState();
  if (broken) throw new Error("The text is not valid JSON. Mend it, or undo, and try again.");
  const edited = await server.edit(text, edits);
  if (useEditor.getState().text !== text) throw new Error("The text changed meanwhile. Try again.");
  replaceText(edited.text);
  return edited.at;
}

/** An edit from a form, which leaves the selection where it is. */
export function change(...edits: Edit[]) {
  inTurn(async () => {
    const before = useEditor.getState().selected;
    const at = await edit(...edits);
    const { selected } = useEditor.getState();
    const renamed = edits.some((edit) => edit.op === "rename" && edit.at === before) && selected === before;
    select(renamed ? at : (selected ?? at));
  });
}

/** Sets a key, or takes it away if there is no value. */
export function setKey(at: string, value: Json | undefined) {
  change(value === undefined ? { op: "unset", at } : { op: "set", at, value });
}

// Unsaved text is kept in the browser, so that a reload or a crash loses none.

import { useLab } from "../store";
import { isUnsaved, useEditor, type Sheet } from "./store";

/** A later page must go on reading every format that an earlier one wrote. */
const FORMAT = 1;

interface Draft {
  format: typeof FORMAT;
  text: string;
  version: string | null;
  isNew: boolean;
}

function prefix(): string {
  return `draft:${useLab.getState().library?.folder}:`;
}

/** Null for a draft that is damaged or of a later format, too. That one is kept until there is new text to keep. */
export function draftOf(name: string): Draft | null {
  try {
    const draft: Draft | null = JSON.parse(localStorage.getItem(prefix() + name) ?? "null");
    return draft?.format === FORMAT && typeof draft.text === "string" ? draft : null;
  } catch {
    return null;
  }
}

/** The brains of this folder that have unsaved text. */
export function draftNames(): string[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  return keys.map((key) => key.slice(prefix().length)).filter(draftOf);
}

export function dropDraft(name: string) {
  if (draftOf(name)) localStorage.removeItem(prefix() + name);
}

function keepDraft(sheet: Sheet, text: string) {
  dropDraft(sheet.name);
  if (!isUnsaved({ sheet, text })) return;
  const draft: Draft = { format: FORMAT, text, version: sheet.version, isNew: sheet.origin === "new" };
  try {
    localStorage.setItem(prefix() + sheet.name, JSON.stringify(draft));
  } catch {
    // The browser's store is full. Leaving the page still asks first.
  }
}

useEditor.subscribe(({ sheet, text }, before) => {
  if (sheet && (sheet !== before.sheet || text !== before.text)) keepDraft(sheet, text);
});

addEventListener("beforeunload", (event) => {
  const editor = useEditor.getState();
  const anyParked = editor.parked.some(({ sheet, state }) => isUnsaved({ sheet, text: state.doc.toString() }));
  if (isUnsaved(editor) || anyParked) event.preventDefault();
});

// Unsaved text is kept in the browser, so that a reload or a crash loses none.

import { useLab } from "../store";
import { isUnsaved, useEditor, type Sheet } from "./store";

interface Draft {
  text: string;
  version: string | null;
  isNew: boolean;
}

function prefix(): string {
  return `draft:${useLab.getState().library?.folder}:`;
}

export function draftOf(name: string): Draft | null {
  return JSON.parse(localStorage.getItem(prefix() + name) ?? "null");
}

/** The brains of this folder that have unsaved text. */
export function draftNames(): string[] {
  return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix()) ? [key.slice(prefix().length)] : []));
}

export function dropDraft(name: string) {
  localStorage.removeItem(prefix() + name);
}

function keepDraft(sheet: Sheet, text: string) {
  dropDraft(sheet.name);
  if (!isUnsaved({ sheet, text })) return;
  const draft: Draft = { text, version: sheet.version, isNew: sheet.origin === "new" };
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

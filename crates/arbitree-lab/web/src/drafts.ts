// Unsaved text is stored in the browser, so that a reload or a crash loses none. All windows share it.

import type { Edit } from "./editor/server";
import { useLab } from "./store";

/** A later page must go on reading every format that an earlier one wrote. */
const FORMAT = 1;

export interface Draft {
  text: string;
  /** The file that the text started from. Not every draft has that file's text. */
  version: string | null;
  baseText?: string | null;
  isNew: boolean;
  /** What was typed in a form, and is not in the text yet. */
  edits?: Edit[];
}

function prefix(): string {
  return `draft:${useLab.getState().library?.folder}:`;
}

/** Null for a draft that is damaged or of a later format, too. That one is kept until there is new text to keep. */
export function draftOf(name: string): Draft | null {
  try {
    const draft = JSON.parse(localStorage.getItem(prefix() + name) ?? "null");
    return draft?.format === FORMAT && typeof draft.text === "string" ? draft : null;
  } catch {
    return null;
  }
}

export function storeDraft(name: string, draft: Draft | null) {
  if (draftOf(name) && !draft) localStorage.removeItem(prefix() + name);
  try {
    if (draft) localStorage.setItem(prefix() + name, JSON.stringify({ format: FORMAT, ...draft }));
  } catch {
    // The browser's store is full. Leaving the page still asks first.
  }
  if (useLab.getState().drafts.includes(name) !== !!draft) listDrafts();
}

function listDrafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  const names = keys.map((key) => key.slice(prefix().length)).filter(draftOf);
  useLab.setState({ drafts: names.sort() });
}

addEventListener("storage", listDrafts);
useLab.subscribe(({ library }, before) => library !== before.library && listDrafts());

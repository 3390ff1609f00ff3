// Keeps the open brain's draft up with what is edited here, and notices what another window has stored.

import { draftOf, storeDraft, type Draft } from "../drafts";
import { isUnsaved, useEditor } from "./store";

/** Each draft as this window last wrote or took it. */
const known = new Map<string, string>();
let isTaking = false;

export function hasChangedElsewhere(name: string): boolean {
  return JSON.stringify(draftOf(name)) !== (known.get(name) ?? "null");
}

function store(name: string, draft: Draft | null) {
  storeDraft(name, draft);
  known.set(name, JSON.stringify(draftOf(name)));
}

/** A draft that another window has changed since is that window's work, and stays. */
export function dropDraft(name: string) {
  if (!hasChangedElsewhere(name)) store(name, null);
}

export function keepDraft() {
  const { sheet, text, base, pending } = useEditor.getState();
  if (!sheet) return;
  if (!isUnsaved()) return dropDraft(sheet.name);
  const edits = [...pending.values()].flat();
  store(sheet.name, { text, version: base.version, baseText: base.text, isNew: sheet.origin === "new", edits });
}

/** Lets `adopt` put the stored draft into the editor. It is not written back, which could undo newer typing. */
export function takeDraft(name: string, adopt: (draft: Draft) => void): Draft | null {
  const draft = draftOf(name);
  known.set(name, JSON.stringify(draft));
  isTaking = true;
  try {
    if (draft) adopt(draft);
  } finally {
    isTaking = false;
  }
  return draft;
}

useEditor.subscribe((now, before) => {
  if (isTaking || now.sheet?.name !== before.sheet?.name) return;
  const isEdited = now.text !== before.text || now.base !== before.base || now.pending !== before.pending;
  const [is, was] = [isUnsaved(now), isUnsaved(before)];
  if (is !== was || (is && isEdited)) keepDraft();
});

addEventListener("beforeunload", (event) => {
  const anyParked = useEditor.getState().parked.some(({ sheet, state }) => sheet.saved !== state.doc.toString());
  if (isUnsaved() || anyParked) event.preventDefault();
});

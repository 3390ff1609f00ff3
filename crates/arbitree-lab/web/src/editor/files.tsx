// Opening, saving and running brains. Each function is to be called in turn.

import type { EditorState } from "@codemirror/state";
import { order, Refused, refreshLibrary, send } from "../api";
import { isRunning, toast, useLab } from "../store";
import { draftOf, dropDraft } from "./drafts";
import { inTurn } from "./editing";
import { freeName } from "./json";
import { AskName } from "./popups/AskName";
import { Conflict } from "./popups/Conflict";
import { server } from "./server";
import { isUnsaved, revise, showPopup, useEditor, type Sheet } from "./store";
import { plain, restored } from "./text/endings";
import { readText, replaceText, select, stateOf, view } from "./text/view";

function present(sheet: Sheet, state: EditorState) {
  const now = useEditor.getState();
  const parked = [...now.parked, ...(now.sheet ? [{ sheet: now.sheet, state: view.state }] : [])];
  view.setState(state);
  revise({
    sheet,
    parked: parked.filter((other) => other.sheet.name !== sheet.name),
    parsed: null,
    ...readText(state),
    checked: { problems: [], included: [] },
    selected: null,
    tree: null,
    folded: [],
    tried: null,
  });
}

function update(changes: Partial<Sheet>) {
  useEditor.setState(({ sheet }) => ({ sheet: sheet && { ...sheet, ...changes } }));
}

function presentNew(name: string, text: string) {
  const sheet = { name, remarks: [], original: "", saved: null, version: null, changedOnDisk: false };
  present({ ...sheet, origin: "new" }, stateOf(text));
}

export async function open(name: string, pointer?: string) {
  const { sheet, parked } = useEditor.getState();
  const kept = parked.find((other) => other.sheet.name === name);
  const draft = draftOf(name);
  if (kept) present(kept.sheet, kept.state);
  else if (sheet?.name !== name) {
    const onDisk = draft?.isNew || draft?.version ? await server.version(name) : undefined;
    if (draft && onDisk === null) presentNew(name, draft.text);
    else {
      const { text: original, ...opened } = await server.open(name);
      const saved = plain(original);
      const version = draft && draft.text !== saved ? draft.version : opened.version;
      present({ ...opened, name, original, saved, version, changedOnDisk: false }, stateOf(saved));
      if (draft && draft.text !== saved) {
        replaceText(draft.text);
        toast("Your unsaved changes are back. Undo drops them.");
      }
    }
  }
  if (pointer) select(pointer);
}

export function withExtension(name: string): string {
  return /\.jsonc?$/i.test(name) ? name : `${name}.json`;
}

export async function create(name: string, world: string | null) {
  if ((await server.version(name)) !== null || draftOf(name)) throw new Error(`There is already a brain ${name}.`);
  presentNew(name, `{\n  "format": 1${world === null ? "" : `,\n  "world": ${JSON.stringify(world)}`}\n}\n`);
}

function isCopy(sheet: Sheet): boolean {
  return sheet.origin === "bundled" || sheet.origin === "imported";
}

/** The path at which the text is checked: for a converted file, not one that an importer would claim. */
export function draftName(sheet: Sheet): string {
  return sheet.origin === "imported" ? withExtension(sheet.name) : sheet.name;
}

async function write(name: string, version: string | null, then?: () => unknown) {
  const { sheet, text, checked } = useEditor.getState();
  if (!sheet) return;
  try {
    version = await server.save(name, restored(text, sheet.original), version);
  } catch (error) {
    if (!(error instanceof Refused) || error.status !== 409) throw error;
    return askAboutConflict(name, then);
  }
  dropDraft(sheet.name);
  update({ name, origin: "file", remarks: [], saved: text, version, changedOnDisk: false });
  useEditor.setState(({ parked }) => ({ parked: parked.filter((other) => other.sheet.name !== name), tried: null }));
  const hasErrors = checked.problems.some((problem) => problem.severity === "error");
  toast(hasErrors ? `Saved ${name} with its errors.` : `Saved ${name}.`, hasErrors ? "warn" : "good");
  if (name === sheet.name) await order({ do: "reload" });
  else if (isRunning(sheet.name) && !hasErrors) await order({ do: "swap", brain: sheet.name, with: name });
  await refreshLibrary();
  await then?.();
}

async function askAboutConflict(name: string, then?: () => unknown) {
  const version = await server.version(name);
  const theirs = version === null ? null : plain((await server.open(name)).text);
  const { sheet, text } = useEditor.getState();
  showPopup(
    <Conflict
      name={name}
      theirs={theirs}
      mine={text}
      onOverwrite={() => inTurn(() => write(name, version, then))}
      onTakeTheirs={sheet?.name === name && !isCopy(sheet) && theirs !== null ? () => inTurn(reload) : undefined}
      onSaveAs={() => saveAs(then)}
    />,
  );
}

export function saveAs(then?: () => unknown) {
  const { sheet } = useEditor.getState();
  if (!sheet) return;
  const stem = sheet.name.replace(/\.\w+$/, "");
  const taken = (useLab.getState().library?.brains ?? []).map(({ name }) => name.replace(/\.json$/, ""));
  const wanted = sheet.origin === "bundled" ? `my_${stem}` : sheet.origin === "imported" ? `${stem}_converted` : stem;
  const submit = (name: string) => inTurn(() => write(withExtension(name), null, then));
  showPopup(
    <AskName
      title="Save a copy"
      label="File"
      action="Save"
      initial={`${freeName(wanted, taken)}.json`}
      onName={submit}
    />,
  );
}

export async function save(then?: () => unknown) {
  const { sheet } = useEditor.getState();
  if (!sheet) return;
  if (isCopy(sheet)) saveAs(then);
  else await write(sheet.name, sheet.version, then);
}

/** Takes the file on disk, as a step that can be undone. */
export async function reload() {
  const { sheet, selected, text: before } = useEditor.getState();
  if (!sheet) return;
  const { text: original, ...opened } = await server.open(sheet.name);
  if (useEditor.getState().text !== before) return update({ changedOnDisk: true });
  replaceText(plain(original));
  update({ ...opened, original, saved: plain(original), changedOnDisk: false });
  if (!view.hasFocus) select(selected);
}

/** Follows a change that another program made, unless that would lose unsaved text. */
export async function followDisk() {
  const { sheet } = useEditor.getState();
  if (sheet?.origin !== "file") return;
  const version = await server.version(sheet.name).catch(() => sheet.version);
  const changedOnDisk = version !== sheet.version;
  if (changedOnDisk === sheet.changedOnDisk && (!changedOnDisk || version === null)) return;
  if (changedOnDisk && version !== null && !isUnsaved(useEditor.getState())) {
    // What cannot be read now, such as a file in another encoding, is reported when the user asks for it.
    await reload().catch(() => update({ changedOnDisk }));
  } else if (changedOnDisk !== sheet.changedOnDisk) update({ changedOnDisk });
}

/** Starts a match with this brain, or puts one with no world on the bench. */
export async function run() {
  const start = () => {
    const { sheet } = useEditor.getState();
    useEditor.setState({ tried: null });
    return sheet && send({ do: "open", brains: [sheet.name] });
  };
  await (isUnsaved(useEditor.getState()) ? save(start) : start());
}

/** Gives the unsaved text to the agents that run this brain, at the tick shown, and plays on. */
export async function whatIf() {
  const { sheet, text } = useEditor.getState();
  if (!sheet) return;
  if (!isRunning(sheet.name)) throw new Error(`No agent runs ${sheet.name}. Press Run first.`);
  // Text in our format cannot stand in for a file that is told apart by its extension.
  if (draftName(sheet) !== sheet.name) return saveAs(() => send({ do: "play" }));
  await send({ do: "swap", brain: sheet.name, text });
  useEditor.setState({ tried: text });
  if (useLab.getState().stage?.kind !== "bench") await send({ do: "play" });
}

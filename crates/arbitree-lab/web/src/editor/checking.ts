// Keeps the problems and the vocabulary up with the text.

import { setDiagnostics } from "@codemirror/lint";
import { useEffect } from "react";
import { complain } from "../store";
import { draftName } from "./files";
import { objectOf, textOf } from "./json";
import { server, type Problem } from "./server";
import { revise, useEditor } from "./store";
import { view } from "./text/view";

const PAUSE_MS = 120;

export const TONES = { error: "bad", warning: "warn", hint: "plain" } as const;

export function wordingOf({ message, help, elsewhere }: Problem): string {
  return (elsewhere ? `in ${elsewhere}: ` : "") + message + (help ? `: ${help}` : "");
}

async function check(name: string, text: string) {
  const checked = await server.check(name, text);
  const now = useEditor.getState();
  if (now.text !== text) return;
  // A file that does not parse says nothing of its includes.
  const included = now.broken ? now.checked.included : checked.included;
  const isSame = JSON.stringify(included) === JSON.stringify(now.checked.included);
  (isSame ? useEditor.setState : revise)({ checked: { ...checked, included } });
  const diagnostics = checked.problems.map((problem) => ({ ...problem, message: wordingOf(problem) }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export function useChecking() {
  const name = useEditor(({ sheet }) => sheet && draftName(sheet));
  const text = useEditor(({ text }) => text);
  const world = useEditor(({ parsed }) => textOf(objectOf(parsed?.value).world) ?? null);
  const included = useEditor(({ checked }) =>
    checked.included.map(({ value }) => textOf(objectOf(value).world)).find(Boolean),
  );

  useEffect(() => {
    if (name === null) return;
    const timer = setTimeout(() => check(name, text).catch(complain), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [name, text]);

  useEffect(() => {
    let wanted = true;
    server.reference(world ?? included ?? null).then((reference) => wanted && revise({ reference }), complain);
    return () => void (wanted = false);
  }, [world, included]);
}

// The controls that forms are made of. Each makes one edit, on Enter or when it is left.

import { useId, useState, type KeyboardEvent } from "react";
import type { Json } from "../../protocol";
import { TONES, wordingOf } from "../checking";
import { read, show } from "../json";
import { spanAt } from "../outline";
import { focusGraph, useEditor } from "../store";

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  /** Whole values to offer for what has been typed. */
  suggest?: (typed: string) => string[];
  prose?: boolean;
  onCommit: (typed: string) => void;
}

export function TextInput({ label, value, placeholder, suggest, prose, onCommit }: TextProps) {
  // What is typed is shown until the value changes, or until the field is left.
  const [draft, setDraft] = useState<{ typed: string; over: string; sent?: boolean } | null>(null);
  if (draft && draft.over !== value) setDraft(null);
  const [focused, setFocused] = useState(false);
  const typed = draft?.typed ?? value;
  const list = useId();

  function commit() {
    if (!draft || draft.sent || typed.trim() === value) return;
    setDraft({ ...draft, sent: true });
    onCommit(typed.trim());
  }

  function onKeyDown(event: KeyboardEvent) {
    const savesOrRuns = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    if (event.key === "Enter" || savesOrRuns) commit();
    if (event.key === "Escape") {
      setDraft(null);
      requestAnimationFrame(focusGraph);
    }
  }

  return (
    <>
      <input
        className={prose ? undefined : "mono"}
        aria-label={label}
        value={typed}
        placeholder={placeholder}
        spellCheck={!!prose}
        autoComplete="off"
        data-typing={(draft && !draft.sent) || undefined}
        list={suggest && list}
        onChange={({ target }) => setDraft({ typed: target.value, over: value })}
        onKeyDown={onKeyDown}
        onFocus={() => setFocused(true)}
        onBlur={() => {
          commit();
          setDraft(null);
          setFocused(false);
        }}
      />
      {suggest && (
        <datalist id={list}>
          {focused && [...new Set(suggest(typed))].map((option) => <option key={option} value={option} />)}
        </datalist>
      )}
    </>
  );
}

interface ValueProps {
  label: string;
  value: Json | undefined;
  placeholder?: string;
  onCommit: (value: Json | undefined) => void;
}

function completions(typed: string): string[] {
  const start = typed.search(/[\p{L}\p{N}_.]*$/u);
  const names = [...(useEditor.getState().vocabulary?.words ?? []).map(({ name }) => name), "true", "false"];
  const fitting = names.filter((name) => name.startsWith(typed.slice(start)) && name !== typed.slice(start));
  return fitting.map((name) => typed.slice(0, start) + name);
}

/** A literal or an expression. */
export function ValueInput({ value, onCommit, ...rest }: ValueProps) {
  return (
    <TextInput
      {...rest}
      value={show(value)}
      suggest={completions}
      onCommit={(typed) => onCommit(typed ? read(typed) : undefined)}
    />
  );
}

/** One of some words. The empty choice leaves the key out. */
export function Choice({ label, value, placeholder, options, onCommit }: ValueProps & { options: string[] }) {
  const current = show(value);
  return (
    <select aria-label={label} value={current} onChange={({ target }) => onCommit(target.value || undefined)}>
      {(placeholder !== undefined || !current) && <option value="">{placeholder}</option>}
      {[...new Set(current ? [...options, current] : options)].map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onCommit: (value: number) => void;
}

export function Slider({ label, value, min, max, onCommit }: SliderProps) {
  const [dragged, setDragged] = useState<{ to: number; over: number } | null>(null);
  if (dragged && dragged.over !== value) setDragged(null);
  const commit = () => dragged && dragged.to !== value && onCommit(dragged.to);
  return (
    <input
      type="range"
      aria-label={`Slide ${label}`}
      title={String(dragged?.to ?? value)}
      min={min}
      max={max}
      step={10 ** Math.floor(Math.log10((max - min) / 50))}
      value={dragged?.to ?? value}
      onChange={({ target }) => setDragged({ to: target.valueAsNumber, over: value })}
      onPointerUp={commit}
      onKeyUp={commit}
    />
  );
}

/** What is wrong with the key at a pointer. */
export function Faults({ at }: { at: string }) {
  const problems = useEditor(({ checked }) => checked.problems);
  const parsed = useEditor(({ parsed }) => parsed);
  const span = parsed && problems.length > 0 && spanAt(parsed, at);
  const here = span ? problems.filter(({ from, elsewhere }) => !elsewhere && span.from <= from && from < span.to) : [];
  return here.map((problem, index) => (
    <p key={index} className="editor-fault" data-tone={TONES[problem.severity]}>
      {wordingOf(problem)}
    </p>
  ));
}

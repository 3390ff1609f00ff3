import { useDeferredValue, useEffect, useMemo, useRef, type KeyboardEvent } from "react";
import { BrainGraph } from "../graph/BrainGraph";
import type { Handlers } from "../graph/model";
import { addAt, editAndSelect, fold, followCall, link, paste, put } from "./actions";
import { itemOf } from "./cards";
import { commandFor, navigate, onBrain, onPart, perform } from "./commands";
import { inTurn } from "./editing";
import { GraphBar } from "./GraphBar";
import { useLooks } from "./looks";
import { nodeOf, parse, type Part } from "./outline";
import { moving } from "./placement";
import { Menu } from "./popups/Menu";
import { focusGraph, selectedPart, showPopup, useEditor } from "./store";
import { select } from "./text/view";

function withParts(ids: string[], task: (...parts: Part[]) => unknown) {
  inTurn(() => {
    const parts = ids.flatMap((id) => useEditor.getState().outline.parts.get(id) ?? []);
    if (parts.length === ids.length) return task(...parts);
  });
}

function enter(part: Part | undefined) {
  if (!part) return;
  if (part.role === "slot") return addAt(part, "into");
  useEditor.setState({ side: "form" });
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".editor-form :is(input, select)")?.focus());
}

const handlers: Handlers = {
  onSelect(id) {
    focusGraph();
    if (id === null) return inTurn(() => select(null));
    withParts([id], (part) => {
      select(id);
      if (part.role === "slot") addAt(part, "into");
      else useEditor.setState(({ side }) => ({ side: side === "brain" ? "form" : side }));
    });
  },
  onOpen: (id) => withParts([id], (part) => (part.value.type === "call" ? followCall(part) : enter(part))),
  onMenu: (id, x, y) =>
    withParts([id], (part) => {
      select(id);
      showPopup(<Menu part={part} x={x} y={y} />);
    }),
  onFold: (id) => withParts([id], fold),
  onMove: (id, onto, zone) => withParts([id, onto], (part, target) => editAndSelect(...moving(part, target, zone))),
  onDropText: (text, onto, zone) =>
    withParts([onto], (target) => {
      const dropped = parse(text);
      focusGraph();
      return dropped && put("node", dropped.value, target, zone);
    }),
  onLink: (source, target) =>
    withParts([source, target], (from, to) => {
      if (to.role !== "state" || nodeOf(from) !== nodeOf(to))
        throw new Error("A transition leads to a state of the same machine.");
      return link(from, to.key);
    }),
};

function onKeyDown(event: KeyboardEvent) {
  const command = commandFor(event, [...Object.values(onPart), ...Object.values(onBrain)]);
  const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey;
  // Only the browser's own paste event may read the clipboard without asking.
  if (command === onPart.paste) return;
  if (command) perform(command);
  else if (isPlain && event.key.startsWith("Arrow")) inTurn(() => navigate(event.key));
  else if (isPlain && event.key === "Enter") inTurn(() => enter(selectedPart()));
  else return;
  event.preventDefault();
}

export function GraphPane({ active }: { active: boolean }) {
  const pane = useRef<HTMLDivElement>(null);
  const name = useEditor(({ sheet }) => sheet?.name);
  const broken = useEditor(({ broken }) => broken);
  const selected = useEditor(({ selected }) => selected);
  const folded = useEditor(({ folded }) => folded);
  const root = useEditor(({ outline: { roots }, tree }) => roots.find((root) => root.tree === tree) ?? roots[0]);
  const looks = useLooks(active);
  // Typing comes first; the graph of a large brain may follow a moment later.
  const shown = useDeferredValue(useMemo(() => ({ root, folded, selected, name }), [root, folded, selected, name]));
  const item = useMemo(() => shown.root && itemOf(shown.root, new Set(shown.folded)), [shown.root, shown.folded]);

  useEffect(() => {
    const onPaste = (event: ClipboardEvent) => {
      if (document.activeElement !== pane.current) return;
      const text = event.clipboardData?.getData("text/plain");
      event.preventDefault();
      event.stopPropagation();
      inTurn(() => {
        const target = selectedPart() ?? root;
        return target && paste(target, text);
      });
    };
    document.addEventListener("paste", onPaste, true);
    return () => document.removeEventListener("paste", onPaste, true);
  }, [root]);

  return (
    <>
      <GraphBar />
      <div
        ref={pane}
        className="column editor-graph"
        tabIndex={0}
        role="application"
        aria-label="The brain's graph"
        data-stale={broken || undefined}
        onKeyDown={onKeyDown}
      >
        {item && (
          <BrainGraph
            growing
            root={item}
            looks={looks}
            selected={shown.selected}
            fitKey={`${shown.name}:${shown.root?.id}`}
            {...handlers}
          />
        )}
        {broken && (
          <span className="chip editor-stale" data-tone="warn">
            The graph waits until the text is valid JSON
          </span>
        )}
      </div>
    </>
  );
}

import { X } from "lucide-react";
import { useMemo } from "react";
import { IconButton } from "../ui/IconButton";
import { CommandButton } from "./CommandButton";
import { onBrain, onPart, type Command } from "./commands";
import { searchHits } from "./looks";
import { focusGraph, selectedPart, useEditor } from "./store";
import { select } from "./text/view";

const BUTTONS: Command[] = [
  onPart.add,
  onPart.wrap,
  onPart.changeType,
  onPart.disable,
  onPart.extract,
  onPart.duplicate,
  onPart.remove,
];

function Search({ query }: { query: string }) {
  const outline = useEditor(({ outline }) => outline);
  const selected = useEditor(({ selected }) => selected);
  const hits = useMemo(() => searchHits(outline, query), [outline, query]);
  const current = hits.findIndex(({ id }) => id === selected);

  function close() {
    useEditor.setState({ search: null });
    focusGraph();
  }

  function find(search: string) {
    useEditor.setState({ search });
    const [first] = searchHits(outline, search);
    if (first) select(first.id);
  }

  return (
    <div className="row editor-search">
      <input
        autoFocus
        aria-label="Search the brain"
        placeholder="Search…"
        value={query}
        onChange={({ target }) => find(target.value)}
        onKeyDown={({ key, shiftKey }) => {
          if (key === "Escape") close();
          if (key === "Enter") select(hits.at((current + (shiftKey ? -1 : 1)) % hits.length)?.id ?? selected);
        }}
      />
      {query && <output className="muted">{hits.length ? `${current + 1} of ${hits.length}` : "none"}</output>}
      <IconButton icon={X} label="Close the search" onClick={close} />
    </div>
  );
}

export function GraphBar() {
  const part = useEditor(selectedPart);
  const roots = useEditor(({ outline }) => outline.roots);
  const tree = useEditor(({ tree }) => tree);
  const search = useEditor(({ search }) => search);
  return (
    <div className="toolbar editor-bar">
      {BUTTONS.map((command) => (
        <CommandButton
          key={command.label}
          command={command}
          disabled={part ? !command.suits?.(part) : command !== onPart.add}
        />
      ))}
      <nav className="editor-trees" aria-label="Trees">
        {roots.length > 1 &&
          roots.map((root) => (
            <button key={root.id} className="quiet" aria-pressed={root.tree === tree} onClick={() => select(root.id)}>
              {root.tree ?? "root"}
            </button>
          ))}
      </nav>
      {search === null ? <CommandButton command={onBrain.search} /> : <Search query={search} />}
    </div>
  );
}

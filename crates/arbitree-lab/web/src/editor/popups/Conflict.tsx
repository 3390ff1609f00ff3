import { unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useRef } from "react";
import { Dialog } from "../../ui/Dialog";
import { closePopup } from "../store";
import { look } from "../text/look";

interface Props {
  name: string;
  /** Null if the file is gone. */
  theirs: string | null;
  mine: string;
  onOverwrite: () => void;
  /** Given if the two have changed different lines. */
  onMerge?: () => void;
  onTakeTheirs?: () => void;
  onSaveAs: () => void;
}

function Difference({ theirs, mine }: { theirs: string; mine: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const merge = unifiedMergeView({ original: theirs, mergeControls: false, collapseUnchanged: { margin: 2 } });
    const extensions = [look, merge, EditorState.readOnly.of(true), EditorView.editable.of(false)];
    const view = new EditorView({ doc: mine, extensions, parent: parent.current ?? undefined });
    return () => view.destroy();
  }, [theirs, mine]);
  return <div className="editor-text editor-difference" ref={parent} />;
}

export function Conflict({ name, theirs, mine, onOverwrite, onMerge, onTakeTheirs, onSaveAs }: Props) {
  const choose = (choice: () => void) => () => {
    closePopup();
    choice();
  };
  const title = theirs === null ? "was deleted" : onTakeTheirs ? "has changed on disk" : "already exists";
  return (
    <Dialog title={`${name} ${title}`} onClose={closePopup}>
      {theirs !== null && (
        <>
          <span className="muted">Overwriting would remove the lines marked − and write those marked +.</span>
          <Difference theirs={theirs} mine={mine} />
        </>
      )}
      <div className="row">
        <button onClick={closePopup}>Cancel</button>
        <span className="spacer" />
        {onTakeTheirs && (
          <button title="Undo brings your text back" onClick={choose(onTakeTheirs)}>
            Load the file
          </button>
        )}
        <button onClick={choose(onSaveAs)}>Save a copy</button>
        <button className={onMerge ? undefined : "primary"} onClick={choose(onOverwrite)}>
          {theirs === null ? "Save it again" : "Overwrite"}
        </button>
        {onMerge && (
          <button className="primary" title="You changed different lines" onClick={choose(onMerge)}>
            Keep both changes
          </button>
        )}
      </div>
    </Dialog>
  );
}

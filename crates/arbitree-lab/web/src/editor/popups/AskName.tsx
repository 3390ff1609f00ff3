import { useState, type ReactNode } from "react";
import { Dialog } from "../../ui/Dialog";
import { closePopup } from "../store";

interface Props {
  title: string;
  label: string;
  action: string;
  initial: string;
  onName: (name: string) => void;
  /** More fields. */
  children?: ReactNode;
}

export function AskName({ title, label, action, initial, onName, children }: Props) {
  const [name, setName] = useState(initial);
  return (
    <Dialog title={title} onClose={closePopup}>
      <form
        className="editor-ask"
        onSubmit={(event) => {
          event.preventDefault();
          closePopup();
          onName(name.trim());
        }}
      >
        <label className="field">
          {label}
          <input
            value={name}
            spellCheck={false}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setName(target.value)}
          />
        </label>
        {children}
        <button className="primary" disabled={!name.trim()}>
          {action}
        </button>
      </form>
    </Dialog>
  );
}

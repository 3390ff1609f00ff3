import { X } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open while it is mounted. Its first control gets the focus. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} closedby="any" onClose={onClose} data-own-keys>
      <div className="dialog-frame">
        <h2>{title}</h2>
        {children}
        <button className="quiet icon dialog-close" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </div>
    </dialog>
  );
}

import { Dialog } from "../../ui/Dialog";
import { closePopup } from "../store";

export function Discard({ name, onDiscard }: { name: string; onDiscard: () => void }) {
  return (
    <Dialog title={`Discard ${name}?`} onClose={closePopup}>
      <span className="muted">It has no file, so its text cannot be brought back.</span>
      <div className="row">
        <button onClick={closePopup}>Cancel</button>
        <span className="spacer" />
        <button
          className="primary"
          onClick={() => {
            closePopup();
            onDiscard();
          }}
        >
          Discard it
        </button>
      </div>
    </Dialog>
  );
}

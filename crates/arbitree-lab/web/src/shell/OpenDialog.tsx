import { Clapperboard, FileJson, RadioTower, type LucideIcon } from "lucide-react";
import { useEffect, useState } from "react";
import { order, refreshLibrary } from "../api";
import type { Order } from "../protocol";
import { useLab } from "../store";
import { Dialog } from "../ui/Dialog";

interface Choice {
  name: string;
  what: string;
  Icon: LucideIcon;
  opens: Order;
}

/** The folder's replays and brains. */
export function OpenDialog({ onClose }: { onClose: () => void }) {
  const library = useLab((lab) => lab.library);
  const remote = useLab((lab) => lab.stage?.remote);
  const [filter, setFilter] = useState("");
  useEffect(() => void refreshLibrary(), []);

  const choices: Choice[] = [];
  if (remote) choices.push({ name: "Remote agents", what: "served", Icon: RadioTower, opens: { do: "open_remote" } });
  for (const name of library?.replays ?? []) {
    choices.push({ name, what: "replay", Icon: Clapperboard, opens: { do: "open_replay", name } });
  }
  for (const { name, world, bundled } of library?.brains ?? []) {
    const what = `${bundled ? "bundled " : ""}${world ?? ""} brain`;
    choices.push({ name, what, Icon: FileJson, opens: { do: "open", brains: [name] } });
  }
  const shown = choices.filter(({ name, what }) => `${name} ${what}`.toLowerCase().includes(filter.toLowerCase()));

  return (
    <Dialog title="Open a replay or a brain" onClose={onClose}>
      <input aria-label="Filter" placeholder="Filter" value={filter} onChange={(e) => setFilter(e.target.value)} />
      <div className="choices">
        {shown.map(({ name, what, Icon, opens }) => (
          <button key={name + what} className="quiet" onClick={async () => (await order(opens)) && onClose()}>
            <Icon /> <span className="clipped">{name}</span> <span className="spacer" />
            <span className="muted">{what}</span>
          </button>
        ))}
        {!shown.length && <p className="empty">Nothing matches.</p>}
      </div>
      <span className="muted clipped">In {library?.folder}</span>
    </Dialog>
  );
}

import type { Note } from "../store";

/** A transition, drawn as a row of its state's card and an arrow. */
export interface Exit {
  id: string;
  label: string;
  /** The id of the state it leads to. */
  to: string;
}

/** One card of a graph. */
export interface Item {
  id: string;
  /** A slot is a placeholder where a node can be added. */
  role: "node" | "state" | "slot";
  title: string;
  /** The node's type, which picks its icon. */
  kind?: string;
  lines?: string[];
  /** Its place in its parent, such as `then`. */
  place?: string;
  start?: boolean;
  end?: string;
  exits?: Exit[];
  disabled?: boolean;
  folded?: boolean;
  children: Item[];
}

/** How a card or an exit looks now. Changing it moves nothing. */
export interface Look {
  status?: "success" | "failure" | "running" | "halted" | "stopping" | "waiting";
  idle?: boolean;
  badge?: string;
  note?: Note;
  breakpoint?: boolean;
  forced?: boolean;
  match?: boolean;
}

export type Zone = "before" | "after" | "into";

export interface Handlers {
  onSelect?: (id: string | null) => void;
  onOpen?: (id: string) => void;
  onMenu?: (id: string, x: number, y: number) => void;
  onFold?: (id: string) => void;
  onMove?: (id: string, target: string, zone: Zone) => void;
  onDropText?: (text: string, target: string, zone: Zone) => void;
  onLink?: (from: string, to: string) => void;
}

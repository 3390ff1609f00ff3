/** What `/api/contests` takes and gives: the reports are those that the commands print with `--json`. */

export type Request = { world: string; scenes: string[]; seed: number; coverage: boolean } & (
  | { kind: "tournament"; entrants: Entrants; seeds: number }
  | { kind: "compare"; old: string; new: string; against: string[] }
);

export interface Entrants {
  submissions: string[];
  brains: string[];
  share_includes: boolean;
}

/** An entrant as `arbitree tournament` finds it in the lab's folder. One that does not load names no world. */
export interface Submission {
  name: string;
  world: string | null;
}

export type Status = { id: number } & (
  | { state: "running"; done: number; total: number }
  | { state: "finished" | "stopped" }
  | { state: "failed"; error: string }
);

export type Report = ({ kind: "tournament" } & TournamentReport) | ({ kind: "comparison" } & Comparison);

export interface Recipe {
  scene: string;
  seed: number;
  brains: string[];
  teams?: string[];
}

export interface Results {
  wins: number;
  draws: number;
  losses: number;
}

export interface Standing extends Results {
  rank: number;
  name: string;
  rating: number;
  low: number;
  high: number;
  error: string | null;
  against: Results[];
}

export interface TournamentReport {
  scenes: string[];
  first_seed: number;
  seeds: number;
  matches: number;
  standings: Standing[];
  coverage: Coverage[];
}

export interface Row {
  number: number;
  scene: string;
  seed: number;
  sides: { name: string; result: "win" | "draw" | "loss" | "forfeit"; score: number }[];
  recipe: Recipe | null;
}

export interface Comparison {
  old: string;
  new: string;
  verdict: "better" | "worse" | "same" | "undecided";
  measure: "wins" | "score";
  pairs: number;
  before: number;
  after: number;
  gain: number;
  low: number;
  high: number;
  alpha: number;
  matchups: { opponent: string; scene: string; before: number; after: number }[];
  worst: { opponent: string; before: string; after: string; old: Recipe; new: Recipe }[];
  error: string | null;
  coverage: Coverage[];
}

export interface Coverage {
  brain: string;
  nodes: {
    identity: string;
    ran: number;
    voted: number;
    won: number;
    states: { count: number }[];
    transitions: { count: number }[];
  }[];
}

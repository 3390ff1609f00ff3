/** What `/api/contests` takes and gives: the reports are those that the commands print with `--json`. */

export type Request = { scenes: string[]; coverage: boolean } & (
  | { kind: "tournament"; entrants: string[]; seeds: number }
  | { kind: "compare"; old: string; new: string; against: string[] }
);

export type Status =
  | { state: "running"; done: number; total: number }
  | { state: "ranked"; report: TournamentReport }
  | { state: "compared"; report: Comparison }
  | { state: "stopped" }
  | { state: "failed"; error: string };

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

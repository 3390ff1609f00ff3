import type { LucideIcon } from "lucide-react";
import type { Json, Order } from "../protocol";
import type { Pen, Point } from "./pen";

/** Where an agent is, for picking it and for marks around it. */
export interface Body {
  agent: number;
  position: Point;
  radius: number;
  colour: string;
}

export interface Tool<Scenery, Frame> {
  label: string;
  icon: LucideIcon;
  /** A line is applied when the button is let go, a brush all along the drag, a click at once. */
  stroke: "line" | "brush" | "click";
  /** Moves the ends of a line onto a grid. */
  snap?: (point: Point) => Point;
  order: (from: Point, to: Point, scenery: Scenery, frame: Frame) => Order | null;
}

/** How one world is drawn and edited. It holds none of the world's rules: all comes from scenery and frames. */
export interface Art<Scenery = unknown, Frame = unknown> {
  size(scenery: Scenery): Point;
  drawGround(pen: Pen, scenery: Scenery, frame: Frame): void;
  /** A ghost is drawn faint, and without gauges and aids. */
  drawActors(pen: Pen, scenery: Scenery, frame: Frame, how: { ghost: boolean; selected: number | null }): void;
  bodies(scenery: Scenery, frame: Frame): Body[];
  tools: Tool<Scenery, Frame>[];
  buttons?: { label: string; icon: LucideIcon; order: Order }[];
  /** What a score is, and the score that fills its gauge. */
  score: { name: string; full?(scenery: Scenery): number };
}

export function edit(what: Json): Order {
  return { do: "edit", edit: what };
}

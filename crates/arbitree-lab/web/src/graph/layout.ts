import type { Item } from "./model";

// These agree with graph.css, so that nothing has to be measured.
const HEAD = 28;
const LINE = 16;
const EXIT = 20;
const FOOT = 4;
export const MAX_LINES = 3;

const WIDTH = { least: 116, most: 216 };
const GAP = { across: 28, down: 10, forPlace: 22 };
const LANE = 9;
const MAX_LANES = 8;

export interface Box {
  item: Item;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A line from a parent to its child, or the arrow of a transition. */
export interface Wire {
  /** The child or the exit whose look it shares. */
  id: string;
  path: string;
  arrow: boolean;
  label?: { text: string; x: number; y: number };
}

export interface Layout {
  boxes: Map<string, Box>;
  wires: Wire[];
  width: number;
  height: number;
}

function linesHeight(item: Item): number {
  const lines = Math.min(item.lines?.length ?? 0, MAX_LINES);
  return HEAD + (lines ? lines * LINE + FOOT : 0);
}

function widthOf(item: Item): number {
  const lines = (item.lines ?? []).slice(0, MAX_LINES).map((line) => line.length * 6.4 + 20);
  const exits = (item.exits ?? []).map((exit) => exit.label.length * 6.4 + 80);
  const wanted = Math.max(item.title.length * 7 + (item.start || item.end ? 100 : 62), ...lines, ...exits);
  return Math.round(Math.min(WIDTH.most, Math.max(WIDTH.least, wanted)));
}

/** A path across, along `x`, and across again, with round corners. */
function elbow(fromX: number, fromY: number, x: number, toX: number, toY: number): string {
  if (fromY === toY) return `M${fromX} ${fromY}H${toX}`;
  const down = Math.sign(toY - fromY) * 6;
  const out = Math.sign(x - fromX) * 6;
  const back = Math.sign(toX - x) * 6;
  return `M${fromX} ${fromY}H${x - out}Q${x} ${fromY} ${x} ${fromY + down}V${toY - down}Q${x} ${toY} ${x + back} ${toY}H${toX}`;
}

/** Gives each transition a lane left of the states. Short ones lie inside, and those with one target share a lane. */
function lanesOf(states: Item[]): Map<string, number> {
  const spans = states.flatMap((target, at) => {
    const sources = states.flatMap((state, from) => (state.exits?.some(({ to }) => to === target.id) ? [from] : []));
    return sources.length ? [{ id: target.id, top: Math.min(at, ...sources), bottom: Math.max(at, ...sources) }] : [];
  });
  spans.sort((a, b) => a.bottom - a.top - (b.bottom - b.top));
  const lanes = new Map<string, number>();
  for (const span of spans) {
    const crossing = spans.filter((other) => other.top <= span.bottom && span.top <= other.bottom);
    const taken = new Set(crossing.map((other) => lanes.get(other.id)));
    let lane = 0;
    while (taken.has(lane)) lane++;
    lanes.set(span.id, lane % MAX_LANES);
  }
  return lanes;
}

/** Lays a tree out from left to right, each parent level with its first child, so that an edit moves little. */
export function layOut(root: Item): Layout {
  const layout: Layout = { boxes: new Map(), wires: [], width: 0, height: 0 };

  function addArrows(states: Box[], lanes: Map<string, number>) {
    for (const state of states) {
      state.item.exits?.forEach((exit, row) => {
        const target = layout.boxes.get(exit.to);
        if (!target) return;
        const fromY = state.y + linesHeight(state.item) + (row + 0.5) * EXIT;
        const x = state.x - 18 - (lanes.get(exit.to) ?? 0) * LANE;
        const toY = target.y + HEAD / 2 + 3;
        const path = `${elbow(state.x, fromY, x, target.x - 1, toY)}m-5 -3.5l5 3.5l-5 3.5`;
        layout.wires.push({ id: exit.id, path, arrow: true });
      });
    }
  }

  /** Places an item and all beneath it, and gives the lowest edge of them. */
  function place(item: Item, x: number, y: number, width: number): number {
    const height = linesHeight(item) + (item.exits?.length ?? 0) * EXIT;
    layout.boxes.set(item.id, { item, x, y, width, height });
    layout.width = Math.max(layout.width, x + width);
    const children = item.folded ? [] : item.children;
    if (!children.length) return y + height;

    const lanes = lanesOf(children.filter((child) => child.role === "state"));
    const forLanes = lanes.size ? 10 + (Math.max(...lanes.values()) + 1) * LANE : 0;
    const forPlaces = children.some((child) => child.place) ? GAP.forPlace : 0;
    const childX = x + width + GAP.across + forLanes + forPlaces;
    const childWidth = Math.max(...children.map(widthOf));
    const trunk = x + width + 13;
    let next = y;
    for (const child of children) {
      const middle = next + HEAD / 2;
      // A machine points only at the state it starts in; the arrows lead on from there.
      if (child.role !== "state" || child.start) {
        const toY = child.role === "state" && next > y ? middle - 6 : middle;
        const path = elbow(x + width, y + HEAD / 2, trunk, childX, toY);
        const label = child.place ? { text: child.place, x: childX - 4, y: middle - 5 } : undefined;
        layout.wires.push({ id: child.id, path, arrow: false, label });
      }
      next = place(child, childX, next, childWidth) + GAP.down + (child.role === "state" ? 6 : 0);
    }
    addArrows(
      children.flatMap((child) => layout.boxes.get(child.id) ?? []),
      lanes,
    );
    return Math.max(y + height, next - GAP.down);
  }

  layout.height = place(root, 0, 0, widthOf(root));
  return layout;
}

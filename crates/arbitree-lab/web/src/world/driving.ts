import { useEffect } from "react";
import { newestOnly, order } from "../api";
import { isForMatch } from "../shell/keys";
import { useLab } from "../store";
import type { Point } from "./pen";

// By the key's place, so that W, A, S and D lie together on every layout.
const TANK_KEYS: Record<string, string> = {
  KeyW: "forward",
  ArrowUp: "forward",
  KeyS: "back",
  ArrowDown: "back",
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  Space: "fire",
  Mouse: "fire",
};

const HUNTER_KEYS: Record<string, string> = {
  ArrowUp: "move_forward",
  KeyW: "move_forward",
  ArrowLeft: "rotate_left",
  KeyA: "rotate_left",
  ArrowRight: "rotate_right",
  KeyD: "rotate_right",
  Space: "shoot",
};

const held = new Set<string>();
let pointer: Point | null = null;
const sendAim = newestOnly();

function controls() {
  const down = [...held].map((code) => TANK_KEYS[code]);
  return { keys: Object.fromEntries(Object.values(TANK_KEYS).map((key) => [key, down.includes(key)])), pointer };
}

export function hold(code: string, down: boolean) {
  if (held.has(code) === down) return;
  if (down) held.add(code);
  else held.delete(code);
  void order({ do: "control", controls: controls(), pressed: down });
}

export function aimAt(point: Point) {
  pointer = point;
  sendAim(() => ({ do: "control", controls: controls(), pressed: false }));
}

/** Whether the keys move the hunter: always the arrows, and the rest once its brain is off. */
function hunterAction(code: string): string | undefined {
  const { stage, inspection } = useLab.getState();
  if (stage?.world !== "hunter" || stage.kind !== "match") return undefined;
  return code.startsWith("Arrow") || inspection?.thinking === false ? HUNTER_KEYS[code] : undefined;
}

/** Whether the arrow keys belong to an agent, which the timeline must then leave them to. */
export function takesDrivingKeys(): boolean {
  return useLab.getState().stage?.driver != null || !!hunterAction("ArrowUp");
}

function onKeyDown(event: KeyboardEvent) {
  const movesSlider = event.code.startsWith("Arrow") && (event.target as Element).matches("[role=slider]");
  if (!isForMatch(event) || movesSlider) return;
  const { stage, inspection } = useLab.getState();
  const action = hunterAction(event.code);
  if (action) {
    if (inspection?.thinking) void order({ do: "switch", seat: 0, on: false });
    void order({ do: "act", motors: { action } });
  } else if (stage?.driver != null && TANK_KEYS[event.code]) {
    hold(event.code, true);
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

export function useDriving() {
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener("keydown", onKeyDown, options);
    addEventListener("keyup", ({ code }) => hold(code, false), options);
    addEventListener(
      "blur",
      ({ target }) => target === window && [...held].forEach((code) => hold(code, false)),
      options,
    );
    return () => listening.abort();
  }, []);
}

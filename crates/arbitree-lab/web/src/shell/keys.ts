import { useEffect } from "react";
import { order } from "../api";
import { useLab } from "../store";

/** Whether a key press is meant for the match, and not for a field, a dialog or the editor. */
export function isForMatch(event: KeyboardEvent): boolean {
  const typing = (event.target as Element).closest?.("input, select, textarea, [contenteditable], [data-own-keys]");
  return !typing && !event.ctrlKey && !event.metaKey && !event.altKey;
}

export function togglePlay() {
  void order({ do: useLab.getState().clock?.playing ? "pause" : "play" });
}

export function stepBack() {
  const { clock } = useLab.getState();
  if (clock) void order({ do: "seek", tick: Math.max(clock.first, clock.tick - 1) });
}

function onKeyDown(event: KeyboardEvent) {
  if (!isForMatch(event)) return;
  const driving = useLab.getState().stage?.driver != null;
  const onButton = (event.target as Element).matches("button:focus-visible");
  const key = event.key.toLowerCase();
  if (key === "p" || (key === " " && !driving && !onButton)) togglePlay();
  else if (key === ".") void order({ do: "step" });
  else if (key === ",") stepBack();
  else if (key === "r") void order({ do: "reset" });
  else return;
  event.preventDefault();
}

/** A clicked button lets go of the focus, or Space would press it again instead of firing or pausing. */
function onClick({ target, detail }: MouseEvent) {
  const button = (target as Element).closest("button");
  if (detail > 0 && !button?.closest("[data-own-keys]")) button?.blur();
}

export function useShortcuts() {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    addEventListener("click", onClick);
    return () => {
      removeEventListener("keydown", onKeyDown);
      removeEventListener("click", onClick);
    };
  }, []);
}

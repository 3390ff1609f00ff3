import { CircleDot, Dices, Ghost, RotateCcw, Trophy, X } from "lucide-react";
import { useShallow } from "zustand/shallow";
import { order } from "../api";
import { show } from "../debug/values";
import type { Outcome, Stage } from "../protocol";
import { randomSeed } from "../shell/SetupDialog";
import { useLab } from "../store";
import { IconButton } from "../ui/IconButton";
import { shade } from "./pen";

function verdict({ winners, scores }: Outcome, { seats }: Stage): string {
  const names = winners.map((seat) => seats[seat]?.label);
  if (!names.length) return scores.length > 1 ? "No winner" : "The end";
  return names.length === 1 ? `${names[0]} wins` : `${names.join(" and ")} win`;
}

export function Result({ stage }: { stage: Stage }) {
  const outcome = useLab((lab) => lab.clock?.outcome);
  if (!outcome) return null;
  return (
    <div className="result-card" role="status" aria-label="Result">
      <h2>
        {outcome.winners.length > 0 && <Trophy color="var(--warning)" />} {verdict(outcome, stage)}
      </h2>
      <div className="muted">
        {outcome.summary}, after {outcome.ticks} ticks
      </div>
      <div className="result-scores">
        {outcome.scores.map((score, seat) => (
          <span key={seat} className="row">
            <span className="swatch" style={{ background: shade(stage.seats[seat]?.colour) }} />
            {stage.seats[seat]?.label} <b>{show(score, 1)}</b>
          </span>
        ))}
      </div>
      {outcome.failures.map(({ agent, message }) => (
        <pre key={agent} className="refusal">
          {stage.seats[agent]?.label}: {message}
        </pre>
      ))}
      <div className="row">
        {stage.kind === "match" && (
          <button
            className="primary"
            title="With a new seed"
            onClick={() => order({ do: "reset", seed: randomSeed() })}
          >
            <Dices /> Rematch
          </button>
        )}
        <button onClick={() => order({ do: "reset" })}>
          <RotateCcw /> {stage.kind === "match" ? "Same seed" : "Watch again"}
        </button>
      </div>
    </div>
  );
}

/** Says why the match stopped, and what the ghost is. */
export function Notices({ stage }: { stage: Stage }) {
  const [stop, fork, before] = useLab(
    useShallow(({ clock }) => [
      clock?.stop?.text,
      clock?.fork ?? null,
      clock?.ghostOutcome && verdict(clock.ghostOutcome, stage),
    ]),
  );
  return (
    <div className="notices">
      {stop && (
        <div className="notice" role="status" aria-label="Stopped">
          <CircleDot color="var(--failure)" /> Breakpoint: {stop}
        </div>
      )}
      {fork !== null && (
        <div className="notice" role="status" aria-label="What if">
          <Ghost color="var(--warning)" />
          <span>
            What if, from tick {fork}.{" "}
            {stage.kind !== "bench" && `The ghost is the old course${before ? `: ${before}` : ""}.`}
          </span>
          <IconButton icon={X} label="Drop the ghost" onClick={() => order({ do: "drop_ghost" })} />
        </div>
      )}
    </div>
  );
}

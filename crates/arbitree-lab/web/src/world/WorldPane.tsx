import "./world.css";
import { Clapperboard, Gamepad2, MousePointer2, Save } from "lucide-react";
import { useState } from "react";
import { order } from "../api";
import { usePicture } from "../connection";
import { show } from "../debug/values";
import type { Stage } from "../protocol";
import { useLab } from "../store";
import { IconButton } from "../ui/IconButton";
import type { Art } from "./art";
import { Notices, ReplayEnd, Result } from "./Banners";
import { Bench } from "./Bench";
import { chase } from "./chase";
import { useDriving } from "./driving";
import { hunter } from "./hunter";
import { shade } from "./pen";
import { SaveDialog } from "./SaveDialog";
import { tank } from "./tank";
import { WorldCanvas } from "./WorldCanvas";

const ARTS = new Map(Object.entries({ tank, chase, hunter }) as [string, Art][]);

function DriveButton({ stage, onDrive }: { stage: Stage; onDrive: () => void }) {
  const thinking = useLab((lab) => lab.inspection?.thinking ?? true);
  const { world, driver, selected, lineup } = stage;
  const seat = driver ?? selected ?? 0;
  if (world === "chase" || (driver !== null && lineup?.brains[driver] === stage.seats[driver]?.brain)) return null;
  const driving = world === "hunter" ? !thinking : driver !== null;
  async function toggle() {
    if (!driving) onDrive();
    const done = await order(
      world === "hunter" ? { do: "switch", seat, on: driving } : { do: "drive", seat, on: !driving },
    );
    if (done) void order({ do: world === "hunter" && !driving ? "pause" : "play" });
  }
  return (
    <button className="quiet" aria-pressed={driving} title="Take the selected agent over" onClick={toggle}>
      <Gamepad2 /> Drive
    </button>
  );
}

function KeyHint({ stage }: { stage: Stage }) {
  const byHand = useLab((lab) => stage.world === "hunter" && lab.inspection?.thinking === false);
  if (stage.kind !== "match" || (stage.driver === null && !byHand)) return null;
  return (
    <div className="key-hint muted">
      {(byHand ? ["↑", "←", "→"] : ["W", "A", "S", "D"]).map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
      {byHand ? "move" : "drive · mouse aims · click or"} <kbd>Space</kbd> fires
    </div>
  );
}

/** The contestants and their scores, or the agents that are ticked elsewhere. */
function Roster({ stage, art }: { stage: Stage; art?: Art }) {
  const standings = useLab((lab) => lab.standings);
  const full = art?.score.full?.(usePicture.getState().scenery);
  const listed = stage.kind === "remote" ? stage.seats : stage.seats.slice(0, standings.length);
  return (
    <div className="roster" data-kind={stage.kind}>
      {listed.map(({ label, colour, team }, seat) => {
        const standing = standings[seat];
        return (
          <button
            key={seat}
            className="seat"
            aria-pressed={seat === stage.selected}
            data-out={standing?.out || undefined}
            onClick={() => order({ do: "select", seat })}
          >
            <span className="swatch" style={{ background: shade(colour) }} />
            <b className="clipped">{label}</b>
            {team && <span className="chip">{team}</span>}
            <span className="spacer" />
            {standing && (
              <span className="mono" title={art?.score.name} data-testid={`score-${seat}`}>
                {standing.out ? "out" : show(standing.score, 1)}
              </span>
            )}
            {standing && full && (
              <span className="gauge" style={{ background: shade(colour), scale: `${standing.score / full} 1` }} />
            )}
          </button>
        );
      })}
    </div>
  );
}

/** A world of the user's own has no art here, so its frame is shown as it is. */
function PlainFrame() {
  return <pre className="scrolls mono plain-frame">{usePicture(({ frame }) => JSON.stringify(frame, null, 2))}</pre>;
}

function World({ stage }: { stage: Stage }) {
  const art = ARTS.get(stage.world ?? "");
  const [toolName, setTool] = useState<string | null>(null);
  const [saving, setSaving] = useState<"scene" | "replay" | null>(null);
  const live = stage.kind === "match";
  const tool = art?.tools.find(({ label }) => live && label === toolName);
  return (
    <>
      <div className="toolbar">
        <IconButton icon={MousePointer2} label="Pick agents" aria-pressed={!tool} onClick={() => setTool(null)} />
        {live &&
          art?.tools.map(({ label, icon }) => (
            <IconButton
              key={label}
              icon={icon}
              label={label}
              aria-pressed={label === toolName}
              onClick={() => setTool(label)}
            />
          ))}
        {live &&
          art?.buttons?.map(({ label, icon: Icon, order: what }) => (
            <button key={label} className="quiet" onClick={() => order(what)}>
              <Icon /> {label}
            </button>
          ))}
        <span className="spacer clipped muted">{tool?.label}</span>
        {live && art && <DriveButton stage={stage} onDrive={() => setTool(null)} />}
        <IconButton icon={Save} label="Save the scene" onClick={() => setSaving("scene")} />
        <IconButton icon={Clapperboard} label="Save a replay" onClick={() => setSaving("replay")} />
      </div>
      <div className="arena">
        {art ? (
          <WorldCanvas key={stage.run} art={art} tool={tool} label={`The ${stage.world} world`} />
        ) : (
          <PlainFrame />
        )}
        <Notices stage={stage} />
        <Result stage={stage} />
        <ReplayEnd />
      </div>
      <KeyHint stage={stage} />
      <Roster stage={stage} art={art} />
      {saving && <SaveDialog what={saving} onClose={() => setSaving(null)} />}
    </>
  );
}

export function WorldPane() {
  const stage = useLab((lab) => lab.stage);
  useDriving();
  if (!stage) return null;
  if (stage.world !== null) return <World stage={stage} />;
  return (
    <div className="column worldless">
      {stage.kind === "bench" && stage.brain && <Bench brain={stage.brain} />}
      {stage.kind === "remote" && (
        <>
          <div className="toolbar muted">
            {stage.seats.length
              ? "These agents are ticked by their game. Pausing here does not stop it."
              : "Waiting for a game to step an agent."}
          </div>
          <Roster stage={stage} />
        </>
      )}
      <Notices stage={stage} />
    </div>
  );
}

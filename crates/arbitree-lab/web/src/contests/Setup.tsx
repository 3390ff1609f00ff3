import { Play } from "lucide-react";
import { useState } from "react";
import { useLab } from "../store";
import type { Request } from "./protocol";

/** The form that says what to play. Until they are changed, its choices follow the folder and the open match. */
export function Setup({ onStart }: { onStart: (request: Request) => void }) {
  const library = useLab((lab) => lab.library);
  const stage = useLab((lab) => lab.stage);
  const [kind, setKind] = useState<Request["kind"]>("tournament");
  const [chosenWorld, setWorld] = useState<string>();
  const [chosen, setChosen] = useState<Choices>({});
  const [seeds, setSeeds] = useState("10");
  const [coverage, setCoverage] = useState(true);

  const worlds = [...new Set(library?.scenes.map((scene) => scene.world))];
  const world = chosenWorld ?? worlds.find((world) => world === stage?.world) ?? worlds[0];
  const brains = library?.brains.filter((brain) => brain.world === world || brain.world === null) ?? [];
  const names = brains.map((brain) => brain.name);
  const own = brains.filter((brain) => !brain.bundled && brain.world === world).map((brain) => brain.name);
  const seated = stage?.seats.map((seat) => seat.brain).filter((name) => names.includes(name)) ?? [];
  const likely = [...new Set([...own, ...seated])];
  const {
    entrants = likely,
    against = [],
    scenes = [],
    old = likely[1] ?? names[0] ?? "",
    changed = likely[0] ?? names[0] ?? "",
  } = chosen;
  const choose = (change: Choices) => setChosen({ entrants, against, scenes, old, changed, ...change });
  const sceneNames = library?.scenes.filter((scene) => scene.world === world).map((scene) => scene.name) ?? [];

  function submit() {
    choose({});
    const common = { scenes, coverage };
    onStart(
      kind === "tournament"
        ? { kind, entrants, seeds: Number(seeds), ...common }
        : { kind, old, new: changed, against, ...common },
    );
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <div className="row">
        <button type="button" aria-pressed={kind === "tournament"} onClick={() => setKind("tournament")}>
          Tournament
        </button>
        <button type="button" aria-pressed={kind === "compare"} onClick={() => setKind("compare")}>
          Compare two
        </button>
        <span className="spacer" />
        <One
          label="World"
          names={worlds}
          value={world ?? ""}
          onChange={(world) => {
            setWorld(world);
            setChosen({});
          }}
        />
      </div>
      {kind === "tournament" ? (
        <Several label="Entrants" names={names} values={entrants} onChange={(entrants) => choose({ entrants })} />
      ) : (
        <>
          <div className="row">
            <One label="Old brain" names={names} value={old} onChange={(old) => choose({ old })} />
            <One label="New brain" names={names} value={changed} onChange={(changed) => choose({ changed })} />
          </div>
          <Several
            label="Opponents"
            otherwise="the bundled ladder, or the scene's brains"
            names={names}
            values={against}
            onChange={(against) => choose({ against })}
          />
        </>
      )}
      <Several
        label="Scenes"
        otherwise="the world's default"
        names={sceneNames}
        values={scenes}
        onChange={(scenes) => choose({ scenes })}
      />
      <div className="row">
        <button className="primary">
          <Play /> Start
        </button>
        {kind === "tournament" && (
          <label className="row">
            Seeds
            <input type="number" required min={1} value={seeds} onChange={(event) => setSeeds(event.target.value)} />
          </label>
        )}
        <label className="row">
          <input type="checkbox" checked={coverage} onChange={(event) => setCoverage(event.target.checked)} />
          Coverage
        </label>
      </div>
    </form>
  );
}

type Choices = Partial<{ entrants: string[]; against: string[]; scenes: string[]; old: string; changed: string }>;

function One(props: { label: string; names: string[]; value: string; onChange: (name: string) => void }) {
  return (
    <label className="row">
      <span className="muted">{props.label}</span>
      <select aria-label={props.label} value={props.value} onChange={(event) => props.onChange(event.target.value)}>
        {props.names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

interface SeveralProps {
  label: string;
  /** What choosing none means. */
  otherwise?: string;
  names: string[];
  values: string[];
  onChange: (values: string[]) => void;
}

function Several({ label, otherwise, names, values, onChange }: SeveralProps) {
  const toggle = (name: string) => onChange(names.filter((other) => values.includes(other) !== (other === name)));
  return (
    <fieldset aria-label={label}>
      <legend className="muted">
        {label}
        {otherwise && values.length === 0 && `: ${otherwise}`}
      </legend>
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={values.includes(name)} onClick={() => toggle(name)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}

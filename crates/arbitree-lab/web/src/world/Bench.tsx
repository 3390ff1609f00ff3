import { Radio, StepForward, X } from "lucide-react";
import { useState } from "react";
import { order } from "../api";
import { ValueField } from "../debug/ValueField";
import { callOf, show } from "../debug/values";
import type { BrainView, Inspection, Json, Stimulus, ValueType } from "../protocol";
import { useLab } from "../store";
import { IconButton } from "../ui/IconButton";

const ZEROS: Record<ValueType, Json> = { bool: false, number: 0, vec2: [0, 0], vec3: [0, 0, 0], text: "" };

const queue = (stimulus: Stimulus) => order({ do: "queue", ...stimulus });

function OpenAction({ action, fields }: { action: Inspection["actions"][number]; fields: [string, ValueType][] }) {
  const [returns, setReturns] = useState(Object.fromEntries(fields.map(([field, type]) => [field, ZEROS[type]])));
  const finish = (success: boolean) =>
    queue({ kind: "finish", id: action.id, success, returns: success && fields.length ? returns : null });
  return (
    <>
      <div className="bench-row">
        <b>{callOf(action)}</b>
        <span className="row">
          <button onClick={() => finish(true)}>Succeed</button>
          <button onClick={() => finish(false)}>Fail</button>
        </span>
      </div>
      {fields.map(([field, type]) => (
        <div key={field} className="bench-row">
          <span className="muted clipped">returns {field}</span>
          <ValueField
            name={field}
            type={type}
            value={returns[field]}
            onChange={(value) => setReturns({ ...returns, [field]: value })}
          />
        </div>
      ))}
    </>
  );
}

function wordingOf(stimulus: Stimulus, { inputs, actions }: Inspection): string {
  if (stimulus.kind === "event") return `${stimulus.name} is posted`;
  if (stimulus.kind === "input") return `${stimulus.name}: ${show(inputs[stimulus.name])} → ${show(stimulus.value)}`;
  const name = actions.find(({ id }) => id === stimulus.id)?.name;
  return `${name} ${stimulus.success ? "succeeds" : "fails"}${stimulus.returns ? ` with ${show(stimulus.returns)}` : ""}`;
}

/** All that the next tick gets, which in the past is what it got then. */
function Queued({ inspection }: { inspection: Inspection }) {
  if (!inspection.queued.length) return null;
  return (
    <section aria-label="For the next tick">
      <div className="heading">For the next tick</div>
      {inspection.queued.map((stimulus) => {
        const wording = wordingOf(stimulus, inspection);
        return (
          <div key={"id" in stimulus ? stimulus.id : stimulus.name} className="row">
            <span className="spacer">{wording}</span>
            <IconButton
              icon={X}
              label={`Withdraw: ${wording}`}
              onClick={() => order({ do: "withdraw", ...stimulus })}
            />
          </div>
        );
      })}
    </section>
  );
}

/** For a brain with no world, the user is the game: sets inputs, posts events and ends actions. */
export function Bench({ brain }: { brain: BrainView }) {
  const inspection = useLab((lab) => lab.inspection);
  const isRewound = useLab(({ clock }) => !!clock && clock.tick < clock.last);
  if (!inspection) return null;
  // A tick of the past shows the inputs that it read; the latest shows those that were set since.
  const inputs = { ...inspection.inputs };
  for (const stimulus of isRewound ? [] : inspection.queued) {
    if (stimulus.kind === "input") inputs[stimulus.name] = stimulus.value;
  }
  return (
    <div className="scrolls bench">
      <div className="row">
        <span className="muted spacer">This brain has no world, so you are its game. A tick lasts 0.1 s.</span>
        <button className="primary" onClick={() => order({ do: "step" })}>
          <StepForward /> Tick
        </button>
      </div>
      {brain.inputs.length > 0 && <div className="heading">Inputs</div>}
      {brain.inputs.map(({ name, type }) => (
        <label key={name} className="bench-row">
          <span className="clipped">
            {name} <span className="muted">{type}</span>
          </span>
          <ValueField
            name={name}
            type={type}
            value={inputs[name]}
            onChange={(value) => queue({ kind: "input", name, value })}
          />
        </label>
      ))}
      {brain.events.length > 0 && <div className="heading">Events</div>}
      <div className="plan">
        {brain.events.map(({ name }) => (
          <button key={name} onClick={() => queue({ kind: "event", name })}>
            <Radio /> {name}
          </button>
        ))}
      </div>
      {inspection.actions.length + inspection.halted.length > 0 && <div className="heading">Actions</div>}
      {inspection.halted.map(({ id, name }) => (
        <div key={id} className="bench-row muted">
          {name} was halted in this tick
        </div>
      ))}
      {inspection.actions.map((action) => (
        <OpenAction
          key={action.id}
          action={action}
          fields={brain.actions.find(({ name }) => name === action.name)?.returns ?? []}
        />
      ))}
      <Queued inspection={inspection} />
    </div>
  );
}

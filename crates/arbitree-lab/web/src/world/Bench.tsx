import { Radio, StepForward } from "lucide-react";
import { useState } from "react";
import { order } from "../api";
import { ValueField } from "../debug/ValueField";
import type { BrainView, Json, ValueType } from "../protocol";
import { toast, useLab } from "../store";

const ZEROS: Record<ValueType, Json> = { bool: false, number: 0, vec2: [0, 0], vec3: [0, 0, 0], text: "" };

function OpenAction({ id, name, fields }: { id: number; name: string; fields: [string, ValueType][] }) {
  const [returns, setReturns] = useState(Object.fromEntries(fields.map(([field, type]) => [field, ZEROS[type]])));
  const [reported, setReported] = useState(false);
  const finish = async (success: boolean) =>
    setReported(await order({ do: "finish", id, success, returns: success && fields.length ? returns : null }));
  return (
    <>
      <div className="bench-row">
        <b className="clipped">{name}</b>
        {reported ? (
          <span className="muted">ends in the next tick</span>
        ) : (
          <span className="row">
            <button onClick={() => finish(true)}>Succeed</button>
            <button onClick={() => finish(false)}>Fail</button>
          </span>
        )}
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

/** For a brain with no world, the user is the game: sets inputs, posts events and ends actions. */
export function Bench({ brain }: { brain: BrainView }) {
  const inspection = useLab((lab) => lab.inspection);
  if (!inspection) return null;
  const post = async (event: string) =>
    (await order({ do: "post", event })) && toast(`${event} is true in the next tick`);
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
            value={inspection.inputs[name]}
            onChange={(value) => order({ do: "set_input", name, value })}
          />
        </label>
      ))}
      {brain.events.length > 0 && <div className="heading">Events</div>}
      <div className="plan">
        {brain.events.map(({ name }) => (
          <button key={name} onClick={() => post(name)}>
            <Radio /> {name}
          </button>
        ))}
      </div>
      {inspection.actions.length > 0 && <div className="heading">Actions under way</div>}
      {inspection.actions.map(({ id, name }) => (
        <OpenAction
          key={id}
          id={id}
          name={name}
          fields={brain.actions.find((action) => action.name === name)?.returns ?? []}
        />
      ))}
    </div>
  );
}

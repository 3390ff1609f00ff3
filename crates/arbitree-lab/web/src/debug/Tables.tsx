import { X } from "lucide-react";
import { useState } from "react";
import { useShallow } from "zustand/shallow";
import { order } from "../api";
import type { BrainView, Inspection, Json, Stage } from "../protocol";
import { useLab } from "../store";
import { IconButton } from "../ui/IconButton";
import { ask } from "./ask";
import { ValueField } from "./ValueField";
import { callOf, labelOf, show } from "./values";

interface Props {
  stage: Stage;
  brain: BrainView;
  inspection: Inspection;
}

function Motors({ brain, inspection }: Props) {
  const asked = useLab(({ question }) => (question && "motor" in question ? question.motor : null));
  const actions = [
    ...inspection.halted.map((action) => ({ ...action, what: "halted in this tick" })),
    ...inspection.actions.map((action) => ({ ...action, what: "under way" })),
  ];
  if (!brain.motors.length && !actions.length) return <p className="empty">This brain drives no motors.</p>;
  return (
    <table className="data fixed">
      <tbody>
        {brain.motors.map(({ name, summary }) => {
          const vote = inspection.report.motors?.find(({ motor }) => motor === name);
          return (
            <tr
              key={name}
              className="pickable"
              aria-selected={asked === name}
              title={summary}
              onClick={() => ask(asked === name ? null : { motor: name })}
            >
              <td>
                <button className="link" aria-label={`Why ${name}?`}>
                  {name}
                </button>
              </td>
              <td className="mono" data-testid={`motor-${name}`}>
                {show(vote?.value)}
              </td>
              <td className="muted">{vote ? labelOf(brain.nodes[vote.source]) : "unset"}</td>
            </tr>
          );
        })}
        {actions.map((action) => (
          <tr key={action.id}>
            <td className="mono" colSpan={2} title={callOf(action)}>
              {callOf(action)}
            </td>
            <td className="muted">{action.what}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Memory({ stage, brain, inspection }: Props) {
  if (!brain.memory.length && !inspection.privateMemory.length)
    return <p className="empty">This brain declares no memory.</p>;
  return (
    <table className="data fixed">
      <tbody>
        {brain.memory.map(({ name, type }) => (
          <tr key={name}>
            <td title={name}>{name}</td>
            <td className="mono">
              {stage.kind === "remote" ? (
                show(inspection.memory[name])
              ) : (
                <ValueField
                  name={name}
                  type={type}
                  value={inspection.memory[name]}
                  onChange={(value) => order({ do: "set_memory", name, value })}
                />
              )}
            </td>
          </tr>
        ))}
        {inspection.privateMemory.map(({ call, name, value }) => (
          <tr key={`${call} ${name}`} title={`Private to this call of ${labelOf(brain.nodes[call])}`}>
            <td>
              {name} <span className="muted">in {labelOf(brain.nodes[call])}</span>
            </td>
            <td className={value === null ? "muted" : "mono"}>{value === null ? "not running" : show(value)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function ListRow({ name, records }: { name: string; records: Json[] }) {
  const [open, setOpen] = useState(false);
  return (
    <td colSpan={2}>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          {name} <span className="chip">{records.length}</span>
        </summary>
        {open &&
          records.map((record, index) => (
            <div key={index} className="record mono">
              {show(record)}
            </div>
          ))}
      </details>
    </td>
  );
}

function Inputs({ brain, inspection }: Props) {
  if (!brain.inputs.length) return <p className="empty">This brain has no inputs.</p>;
  return (
    <table className="data fixed">
      <tbody>
        {brain.inputs.map(({ name, type, summary }) => {
          const value = inspection.inputs[name];
          return (
            <tr key={name} title={summary}>
              {type === "list" ? (
                <ListRow name={name} records={Array.isArray(value) ? value : []} />
              ) : (
                <>
                  <td>{name}</td>
                  <td className="mono" data-testid={`input-${name}`}>
                    {show(value)}
                  </td>
                </>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Breakpoints({ stage, brain }: Props) {
  if (!stage.breakpoints.length) return <p className="empty">Click a node, then “Break”.</p>;
  return stage.breakpoints.map(({ node, on, condition, fault }) => (
    <div key={node} className="row listed-row">
      <button className="link" title={node} onClick={() => ask({ node })}>
        {fault ? node : labelOf(brain.nodes.find(({ identity }) => identity === node))}
      </button>
      <span className="clipped muted spacer" title={fault ?? condition}>
        {fault ?? `on ${on}${condition && ` if ${condition}`}`}
      </span>
      <IconButton icon={X} label="Remove the breakpoint" onClick={() => order({ do: "unbreak", node })} />
    </div>
  ));
}

/** What the agent has logged up to this tick, newest first. */
function Log({ stage }: Props) {
  const lines = useLab(
    useShallow(({ marks, clock }) =>
      marks.filter(({ kind, seat, tick }) => kind === "log" && seat === stage.selected && tick <= (clock?.tick ?? 0)),
    ),
  );
  if (!lines.length) return <p className="empty">Nothing has been logged yet. A log node writes here.</p>;
  return lines.toReversed().map(({ tick, text }, index) => (
    <div key={index} className="row listed-row" data-testid="log-line">
      <button className="link mono muted" title="Go to this tick" onClick={() => order({ do: "seek", tick })}>
        tick {tick}
      </button>
      <span className="clipped spacer" title={text}>
        {text}
      </span>
    </div>
  ));
}

const TABLES = { Motors, Memory, Inputs, Log, Breakpoints };

/** What the agent read, keeps and commands. */
export function Tables({ stage, brain }: Omit<Props, "inspection">) {
  const inspection = useLab((lab) => lab.inspection);
  const [current, setCurrent] = useState<keyof typeof TABLES>("Motors");
  const Table = TABLES[current];
  return (
    <>
      <div className="sub-tabs" role="tablist">
        {(Object.keys(TABLES) as (keyof typeof TABLES)[]).map((name) => (
          <button key={name} role="tab" aria-selected={name === current} onClick={() => setCurrent(name)}>
            {name}
          </button>
        ))}
      </div>
      <div className="column scrolls">
        {inspection && <Table stage={stage} brain={brain} inspection={inspection} />}
      </div>
    </>
  );
}

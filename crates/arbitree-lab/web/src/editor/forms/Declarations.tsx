// The form of the brain as a whole.

import type { Json } from "../../protocol";
import { change, inTurn, keyEdit, setKey } from "../editing";
import { open } from "../files";
import { isDescribed, isObject, join, keysOf, objectOf, read, show, textsOf } from "../json";
import type { Edit } from "../server";
import { useEditor } from "../store";
import { Field, RowValue } from "./Field";
import { Choice, Flag, TextInput, ValueInput } from "./inputs";
import { Rows, within, type Row } from "./Rows";
import { remembered, simplyTyped, tunable, typed, TypeChoice } from "./types";

type Place = Pick<Row, "at" | "value">;

function Tick({ label, text, ...flag }: Parameters<typeof Flag>[0] & { text: string }) {
  return (
    <label className="row muted editor-tick">
      <Flag label={label} {...flag} /> {text}
    </label>
  );
}

function FlagIn({ row, name, text }: { row: Row; name: string; text: string }) {
  const { at, value } = within(row, name);
  return <Tick label={`${name} of ${row.name}`} {...{ text, value }} onCommit={(to) => setKey(at, to)} />;
}

/** Those of a tree or, with the ones that are `live`, of an action. */
function Arguments({ row, mayBeLive }: { row: Row; mayBeLive?: boolean }) {
  const live = within(row, "live");
  const setLive = (name: string, isLive: Json | undefined) => {
    const names = [...textsOf(live.value).filter((other) => other !== name), ...(isLive ? [name] : [])];
    return setKey(live.at, names.length ? names : undefined);
  };
  const below = (argument: Row) => {
    const { name, at, value = "number" } = argument;
    const editOf = (fallback: Json | undefined) =>
      "type" in objectOf(value)
        ? keyEdit(join(at, "default"), fallback)
        : keyEdit(at, fallback === undefined ? value : { type: value, default: fallback });
    return (
      <>
        <div className="row editor-range">
          <ValueInput
            label={`default of ${name}`}
            placeholder="default"
            value={objectOf(value).default}
            editOf={editOf}
          />
          {mayBeLive && (
            <Tick
              label={`${name} is live`}
              text="live"
              value={textsOf(live.value).includes(name)}
              onCommit={(to) => setLive(name, to)}
            />
          )}
        </div>
        <typed.below {...argument} />
      </>
    );
  };
  return <Rows {...within(row, "args")} {...typed} noun="argument" below={below} />;
}

function ActionDetails(row: Row) {
  return (
    <>
      <Arguments row={row} mayBeLive />
      <Rows {...within(row, "returns")} {...typed} noun="result" />
      {"returns" in objectOf(row.value) && <FlagIn row={row} name="returns_on_failure" text="also on failure" />}
    </>
  );
}

function EventDetails(row: Row) {
  return (
    <>
      <Rows {...within(row, "data")} {...typed} noun="field" />
      <FlagIn row={row} name="queue" text="queued: each post gets a tick" />
    </>
  );
}

/** They are a list of names until one needs more. */
function Events({ top }: { top: Place }) {
  const events = { ...within(top, "events"), noun: "event", summary: "Each is true for one tick." };
  if (isObject(events.value)) return <Rows {...events} fresh={() => ({})} below={EventDetails} />;
  const names = textsOf(events.value);
  return (
    <>
      <Rows {...events} isList />
      {names.length > 0 && (
        <button
          className="quiet muted"
          onClick={() => setKey(events.at, Object.fromEntries(names.map((name) => [name, {}])))}
        >
          Give events data or a queue
        </button>
      )}
    </>
  );
}

function TypeKind({ name, at, value }: Row) {
  const onCommit = (kind: Json | undefined) => setKey(at, kind === "enum" ? { enum: [] } : { record: {} });
  const kind = keysOf(value).find((key) => key !== "note");
  return <Choice label={`Kind of ${name}`} value={kind} options={["record", "enum"]} onCommit={onCommit} />;
}

function TypeDetails(row: Row) {
  if ("enum" in objectOf(row.value)) return <Rows {...within(row, "enum")} title="values" noun="value" isList />;
  return <Rows {...within(row, "record")} {...typed} title="fields" noun="field" />;
}

function ClaimDetails(row: Row) {
  const [limit, key] = [within(row, "limit"), within(row, "key")];
  return (
    <div className="row editor-range">
      <TextInput
        label={`limit of ${row.name}`}
        placeholder="limit 1"
        value={show(limit.value)}
        editOf={(typed) => keyEdit(limit.at, typed ? read(typed) : undefined)}
      />
      <TypeChoice
        name={`the key of ${row.name}`}
        type={key.value}
        placeholder="no key"
        isSimple
        onCommit={(type) => setKey(key.at, type)}
      />
    </div>
  );
}

function BoardDetails(row: Row) {
  return (
    <>
      <Rows {...within(row, "inputs")} {...typed} noun="shared input" />
      <Rows {...within(row, "memory")} {...remembered} noun="shared memory" />
      <Rows {...within(row, "claims")} noun="claim" fresh={() => ({})} below={ClaimDetails} />
    </>
  );
}

function TreeDetails(row: Row) {
  return (
    <>
      <Arguments row={row} />
      <Rows {...within(row, "memory")} {...remembered} noun="private memory" />
    </>
  );
}

/** The way to the brain that this one extends, and to giving one of its params anew. */
function Base({ top }: { top: Place }) {
  // The files that it extends come first, each after its variant.
  const files = useEditor(({ checked }) => checked.included);
  const [base] = files;
  if (!base || within(top, "extends").value === undefined) return null;
  const bases = files.slice(0, 1 + files.findIndex(({ value }) => !("extends" in objectOf(value))));
  const inherited = new Map(
    bases.toReversed().flatMap(({ value }) => Object.entries(objectOf(objectOf(value).params))),
  );
  const names = [...inherited.keys()].filter((name) => !keysOf(within(top, "params").value).includes(name));
  const anew = (name: string): Edit => {
    const param = inherited.get(name);
    return { op: "add", at: join("/params", name), value: (isDescribed(param) ? param.value : param) ?? 0 };
  };
  return (
    <div className="row">
      <button className="quiet muted clipped" onClick={() => inTurn(() => open(base.name))}>
        Open {base.name}
      </button>
      {names.length > 0 && (
        <select aria-label="Give a parameter anew" value="" onChange={({ target }) => change(anew(target.value))}>
          <option value="">change a param…</option>
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </div>
  );
}

export function Declarations() {
  const value = useEditor(({ parsed }) => parsed?.value);
  const vocabulary = useEditor(({ vocabulary }) => vocabulary);
  if (!vocabulary || value === undefined) return null;
  const top = { at: "", value };
  const field = { vocabulary, holder: { id: "", value: objectOf(value) }, node: {} };
  const section = (key: string, noun: string, summary: string) => ({ ...within(top, key), noun, summary });
  const empty = () => ({});
  return (
    <div className="editor-form">
      <Field {...field} spec={{ name: "name", kind: "name", summary: "For people." }} />
      <Field {...field} spec={{ name: "note", kind: "name", summary: "For people." }} />
      <Field
        {...field}
        spec={{ name: "world", kind: { choice: vocabulary.worlds }, summary: "Brings its inputs, motors and leaves." }}
      />
      <Field {...field} spec={{ name: "extends", kind: "name", summary: "The file of which this is a variant." }} />
      <Base top={top} />
      <Rows {...tunable} {...section("params", "parameter", "Constants that can be tuned.")} />
      <Rows {...remembered} {...section("memory", "memory", "What each agent remembers, with its first value.")} />
      <Rows
        {...section("define", "definition", "Names for expressions. One may have arguments, as worth(food) does.")}
        fresh={() => "true"}
        beside={RowValue}
      />
      <Rows {...typed} {...section("inputs", "input", "What the game tells the agent.")} />
      <Rows {...simplyTyped} {...section("motors", "motor", "What the agent drives.")} />
      <Events top={top} />
      <Rows
        {...section("actions", "action", "Leaves that the game carries out.")}
        fresh={empty}
        below={ActionDetails}
      />
      <Rows {...section("trees", "tree", "Subtrees that a call runs.")} fresh={empty} below={TreeDetails} />
      <Rows
        {...section("types", "type", "Records and enums.")}
        fresh={() => ({ record: {} })}
        beside={TypeKind}
        below={TypeDetails}
      />
      <Rows {...section("boards", "board", "What agents share.")} fresh={empty} below={BoardDetails} />
      <Rows {...section("include", "file", "Files whose declarations and trees join this one's.")} isList />
    </div>
  );
}

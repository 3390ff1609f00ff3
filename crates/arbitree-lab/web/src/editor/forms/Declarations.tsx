// The form of the brain as a whole.

import type { Json } from "../../protocol";
import { keyEdit, setKey } from "../editing";
import { isObject, join, objectOf, read, show } from "../json";
import { useEditor } from "../store";
import { Field, RowValue } from "./Field";
import { Choice, Slider, TextInput } from "./inputs";
import { Rows, type Row } from "./Rows";

const TYPES = ["bool", "number", "vec2", "vec3", "text"];

function TypeOf({ name, at, value }: Row) {
  const { type } = objectOf(value);
  const onCommit = (chosen: Json | undefined) => setKey(type === undefined ? at : join(at, "type"), chosen);
  return <Choice label={`Type of ${name}`} value={type ?? value} options={TYPES} onCommit={onCommit} />;
}

function InputType({ name, at, value }: Row) {
  const onCommit = (chosen: Json | undefined) => setKey(at, chosen === "list" ? { list: {} } : chosen);
  return (
    <Choice
      label={`Type of ${name}`}
      value={isObject(value) ? "list" : value}
      options={[...TYPES, "list"]}
      onCommit={onCommit}
    />
  );
}

/** Here a string is text, not an expression. */
function Literal({ name, at, value }: Row) {
  return <TextInput label={name} value={show(value)} editOf={(typed) => keyEdit(at, read(typed))} />;
}

function ParamValue(row: Row) {
  return isObject(row.value) ? (
    <Literal name={row.name} at={join(row.at, "value")} value={row.value.value} />
  ) : (
    <Literal {...row} />
  );
}

function ParamRange({ name, at, value }: Row) {
  const param = isObject(value) ? value : { value: value ?? 0 };
  const { value: number, min, max } = param;
  if (typeof number !== "number") return null;
  const bound = (key: "min" | "max") => (
    <TextInput
      label={`${key} of ${name}`}
      placeholder={key}
      value={show(param[key])}
      editOf={(typed) =>
        isObject(value)
          ? keyEdit(join(at, key), typed ? read(typed) : undefined)
          : keyEdit(at, { ...param, [key]: read(typed) })
      }
    />
  );
  return (
    <div className="row editor-range">
      {bound("min")}
      {typeof min === "number" && typeof max === "number" && min < max && (
        <Slider label={name} value={number} min={min} max={max} onCommit={(to) => setKey(join(at, "value"), to)} />
      )}
      {bound("max")}
    </div>
  );
}

function within({ at, value }: Pick<Row, "at" | "value">, key: string) {
  return { title: key, at: join(at, key), value: objectOf(value)[key] };
}

const typed = { fresh: () => "number", beside: TypeOf };
const remembered = { noun: "memory", fresh: () => 0, beside: Literal };

export function Declarations() {
  const value = useEditor(({ parsed }) => parsed?.value);
  const vocabulary = useEditor(({ vocabulary }) => vocabulary);
  if (!vocabulary || value === undefined) return null;
  const top = { at: "", value };
  const field = { vocabulary, holder: { id: "", value: objectOf(value) }, node: {} };
  return (
    <div className="editor-form">
      <Field {...field} spec={{ name: "name", kind: "name", summary: "For people." }} />
      <Field {...field} spec={{ name: "note", kind: "name", summary: "For people." }} />
      <Field
        {...field}
        spec={{ name: "world", kind: { choice: vocabulary.worlds }, summary: "Brings its inputs, motors and leaves." }}
      />
      <Rows
        {...within(top, "params")}
        noun="parameter"
        summary="Constants that can be tuned."
        fresh={() => 0}
        beside={ParamValue}
        below={ParamRange}
      />
      <Rows {...within(top, "memory")} {...remembered} summary="What each agent remembers, with its first value." />
      <Rows
        {...within(top, "define")}
        noun="definition"
        summary="Names for expressions."
        fresh={() => "true"}
        beside={RowValue}
      />
      <Rows
        {...within(top, "inputs")}
        noun="input"
        summary="What the game tells the agent."
        fresh={() => "number"}
        beside={InputType}
        below={(row) => isObject(row.value) && <Rows {...within(row, "list")} {...typed} title="fields" noun="field" />}
      />
      <Rows {...within(top, "motors")} {...typed} noun="motor" summary="What the agent drives." />
      <Rows {...within(top, "events")} noun="event" summary="Each is true for one tick." isList />
      <Rows
        {...within(top, "actions")}
        noun="action"
        summary="Leaves that the game carries out."
        fresh={() => ({})}
        below={(row) => (
          <>
            <Rows {...within(row, "args")} {...typed} noun="argument" />
            <Rows {...within(row, "returns")} {...typed} noun="result" />
          </>
        )}
      />
      <Rows
        {...within(top, "trees")}
        noun="tree"
        summary="Subtrees that a call runs."
        fresh={() => ({})}
        below={(row) => (
          <>
            <Rows {...within(row, "args")} {...typed} noun="argument" />
            <Rows {...within(row, "memory")} {...remembered} noun="private memory" />
          </>
        )}
      />
      <Rows
        {...within(top, "include")}
        noun="file"
        summary="Files whose declarations and trees join this one's."
        isList
      />
    </div>
  );
}

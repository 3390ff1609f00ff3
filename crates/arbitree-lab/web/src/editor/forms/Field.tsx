import { Plus } from "lucide-react";
import type { Json } from "../../protocol";
import { addNodeAt } from "../actions";
import { keyEdit, setKey } from "../editing";
import { join, keysOf, show, type JsonObject } from "../json";
import type { Edit, Key } from "../server";
import { namesFor, namesItem, resultsOf, sampleOf, targetsFor, type Vocabulary } from "../vocabulary";
import { Choice, Faults, Flag, Slider, TextInput, ValueInput } from "./inputs";
import { Rows, type Row } from "./Rows";

interface Props {
  vocabulary: Vocabulary;
  /** The object that the key belongs to, with its pointer and the tree that it is in. */
  holder: { id: string; value: JsonObject; tree?: string | null };
  /** The machine or plan whose states or facts the key may name. */
  node: JsonObject;
  spec: Key;
}

export function RowValue({ name, at, value }: Row) {
  return (
    <ValueInput
      label={name}
      value={value}
      editOf={(value) => (value === undefined ? { op: "remove", at } : { op: "set", at, value })}
    />
  );
}

function Control({ vocabulary, holder, node, spec }: Props) {
  const { name: label, kind, min, max } = spec;
  const value = holder.value[label];
  const onCommit = (value: Json | undefined) => setKey(join(holder.id, label), value);
  const editOf = (value: Json | undefined) => keyEdit(join(holder.id, label), value);
  const fallback = spec.default ?? undefined;
  const options = namesFor(vocabulary, spec, node, holder.tree ?? null);
  if (namesItem(spec)) {
    const rename = (to: string): Edit => ({ op: "rename", at: join(holder.id, label), to: to || "it" });
    return <TextInput label={label} value={show(value)} placeholder="it" editOf={rename} />;
  }
  // A list may also be a record's field, or what a definition gives.
  if (options && label === "from")
    return (
      <TextInput
        label={label}
        value={show(value)}
        suggest={() => options}
        editOf={(typed) => editOf(typed || undefined)}
      />
    );
  if (options)
    return <Choice {...{ label, value, options, onCommit }} placeholder={spec.required ? undefined : show(fallback)} />;
  if (kind === "flag" && spec.words) {
    const choose = (word: Json | undefined) => onCommit(word === "true" || word);
    return <Choice {...{ label, value }} options={["true", ...spec.words]} placeholder="false" onCommit={choose} />;
  }
  if (kind === "flag") return <Flag {...{ label, value, onCommit }} />;
  if (kind === "name")
    return <TextInput prose label={label} value={show(value)} editOf={(typed) => editOf(typed || undefined)} />;
  if (kind === "child") {
    return (
      <button aria-label={`Add ${label}`} onClick={() => addNodeAt(join(holder.id, label))}>
        <Plus /> add a node
      </button>
    );
  }
  const type = typeof kind === "object" && "value" in kind ? kind.value : "";
  const placeholder = fallback === undefined ? type : typeof fallback === "string" ? `'${fallback}'` : show(fallback);
  const number = value ?? fallback;
  return (
    <>
      <ValueInput {...{ label, value, placeholder, editOf }} />
      {typeof min === "number" && typeof max === "number" && min < max && typeof number === "number" && (
        <Slider {...{ label, min, max, onCommit }} value={number} />
      )}
    </>
  );
}

/** One key of a part, with the control that its description calls for. */
export function Field(props: Props) {
  const { vocabulary, holder, node, spec } = props;
  const { name, kind, summary } = spec;
  const [at, value] = [join(holder.id, name), holder.value[name]];
  if (kind === "facts")
    return <Rows title={name} noun="fact" {...{ summary, at, value }} fresh={() => false} beside={RowValue} />;
  if (kind === "assignments") {
    const isOfPlan = holder.value !== node;
    const facts = keysOf(node.facts).map((name) => ({ name, detail: "bool" }));
    const targets = isOfPlan ? facts : targetsFor(vocabulary, name, node, holder.tree ?? null);
    const results = name === "into" ? resultsOf(vocabulary, node) : [];
    const fresh = (name: string) => {
      const type = targets.find((target) => target.name === name)?.detail ?? "";
      return (results.find(({ detail }) => detail === type) ?? results[0])?.name ?? sampleOf(vocabulary, type);
    };
    const names = targets.map((target) => target.name);
    return <Rows title={name} noun={`to ${name}`} {...{ summary, at, value, names, fresh }} beside={RowValue} />;
  }
  const isDrawn =
    kind === "child" ? value !== undefined : typeof kind === "string" && !["flag", "name", "any_value"].includes(kind);
  if (isDrawn) return null;
  return (
    <div className="editor-field" title={summary} data-set={value !== undefined || undefined}>
      <span className="clipped">{name}</span>
      <div className="row">
        <Control {...props} />
      </div>
      <Faults at={at} />
      <p className="editor-hint">{summary}</p>
    </div>
  );
}

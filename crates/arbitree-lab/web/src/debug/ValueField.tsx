import { Plus, X } from "lucide-react";
import { useState } from "react";
import type { Json, Path, Shape } from "../protocol";
import { toast } from "../store";
import { IconButton } from "../ui/IconButton";
import { parseTyped } from "../ui/typed";
import { partOf, showAs, zeroOf } from "./values";

interface Props {
  name: string;
  shape: Shape;
  value: Json | undefined;
  /** Gets the part that has changed, as an `Assignment` has it. Without it the value can only be read. */
  onChange?: (value: Json, path: Path) => void;
}

const EXAMPLES: Partial<Record<Shape["kind"], string>> = { vec2: "[3, 4]", vec3: "[3, 4, 5]", id: "7", list: "[…]" };

/** Twelve digits show all that was typed, and hide the noise of arithmetic. */
function exactly(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(exactly).join(", ")}]`;
  return JSON.stringify(typeof value === "number" && value % 1 ? Number(value.toPrecision(12)) : value);
}

function textOf(shape: Shape, value: Json | undefined): string {
  if (value === undefined) return "";
  return shape.kind === "text" ? String(value) : shape.kind === "id" ? showAs(shape, value) : exactly(value);
}

function read({ kind }: Shape, typed: string): Json | undefined {
  if (kind === "text") return typed;
  if (kind !== "id") return parseTyped(typed) ?? undefined;
  const digits = typed.trim() === "none" ? "0" : /^#?(\d+)$/.exec(typed.trim())?.[1];
  // A number would lose the last digits of a large id.
  return digits && (Number.isSafeInteger(Number(digits)) ? Number(digits) : digits);
}

function TypedField({ name, shape, value, onChange }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const commit = () => {
    if (draft === null) return;
    setDraft(null);
    const typed = read(shape, draft);
    if (typed === undefined) toast(`Write ${name} like ${EXAMPLES[shape.kind] ?? "1.5"}`, "bad");
    else onChange?.(typed, []);
  };
  return (
    <input
      className="value-field mono"
      aria-label={name}
      spellCheck={false}
      value={draft ?? textOf(shape, value)}
      onFocus={(event) => event.target.select()}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === "Enter") event.currentTarget.blur();
        if (event.key === "Escape") setDraft(null);
      }}
    />
  );
}

/** The props of a field or an item. */
function inner({ name, value, onChange }: Props, step: string | number, shape: Shape): Props {
  return {
    name: typeof step === "number" ? `${name}[${step}]` : `${name}.${step}`,
    shape,
    value: partOf(value, step),
    onChange: onChange && ((part, path) => onChange(part, [step, ...path])),
  };
}

/** A list may be long, so its items are drawn only while it is open. */
function ListField({ item, ...props }: Props & { item: Shape }) {
  const [open, setOpen] = useState(false);
  const { name, value, onChange } = props;
  const items = Array.isArray(value) ? value : [];
  return (
    <details className="value-list" aria-label={`Items of ${name}`} onToggle={(e) => setOpen(e.currentTarget.open)}>
      <summary>{items.length === 1 ? "1 item" : `${items.length} items`}</summary>
      {open &&
        items.map((part, index) => (
          <div key={index} className="row record">
            {onChange ? <ValueField {...inner(props, index, item)} /> : showAs(item, part)}
            {onChange && (
              <IconButton icon={X} label={`Remove ${name}[${index}]`} onClick={() => onChange(null, [index])} />
            )}
          </div>
        ))}
      {open && onChange && (
        <div className="row record">
          <TypedField {...props} />
          <IconButton
            icon={Plus}
            label={`Add to ${name}`}
            onClick={() => onChange(zeroOf(item), [Number.MAX_SAFE_INTEGER])}
          />
        </div>
      )}
    </details>
  );
}

/** A live value, with the control that its type calls for. The engine checks what is entered. */
export function ValueField(props: Props) {
  const { name, shape, value, onChange } = props;
  if (shape.kind === "list") return <ListField {...props} item={shape.item} />;
  if (shape.kind === "record") {
    return (
      <div className="value-record">
        {shape.fields.map((field) => [
          <span key={`${field.name} label`} className="muted clipped">
            {field.name}
          </span>,
          <ValueField key={field.name} {...inner(props, field.name, field.shape)} />,
        ])}
      </div>
    );
  }
  if (!onChange) return <span className="clipped">{showAs(shape, value)}</span>;
  if (shape.kind === "bool") {
    return (
      <input
        type="checkbox"
        aria-label={name}
        checked={value === true}
        onChange={(e) => onChange(e.target.checked, [])}
      />
    );
  }
  if (shape.kind !== "enum") return <TypedField {...props} />;
  return (
    <select
      className="value-field"
      aria-label={name}
      value={String(value)}
      onChange={(e) => onChange(e.target.value, [])}
    >
      {shape.values.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  );
}

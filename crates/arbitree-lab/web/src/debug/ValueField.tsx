import { useState } from "react";
import type { Declared, Json } from "../protocol";
import { toast } from "../store";
import { parseTyped } from "../ui/typed";

interface Props {
  name: string;
  type: Declared["type"];
  value: Json | undefined;
  onChange: (value: Json) => void;
}

const EXAMPLES = { number: "1.5", vec2: "[3, 4]", vec3: "[3, 4, 5]", list: '[{"field": 1}]' };

/** Twelve digits show all that was typed, and hide the noise of arithmetic. */
function exactly(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(exactly).join(", ")}]`;
  return JSON.stringify(typeof value === "number" && value % 1 ? Number(value.toPrecision(12)) : value);
}

/** A live value that can be typed over. The engine checks its type. */
export function ValueField({ name, type, value, onChange }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  if (type === "bool") {
    return (
      <input type="checkbox" aria-label={name} checked={value === true} onChange={(e) => onChange(e.target.checked)} />
    );
  }

  const commit = () => {
    if (draft === null) return;
    setDraft(null);
    if (type === "text") return onChange(draft);
    const typed = parseTyped(draft);
    if (typed === undefined) toast(`${name} is a ${type}: write it like ${EXAMPLES[type]}`, "bad");
    else onChange(typed);
  };
  const current = type === "text" ? String(value ?? "") : value === undefined ? "" : exactly(value);
  return (
    <input
      className="value-field mono"
      aria-label={name}
      spellCheck={false}
      value={draft ?? current}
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

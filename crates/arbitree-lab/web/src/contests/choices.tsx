// The controls of the contests' form.

export function One(props: { label: string; names: string[]; value: string; onChange: (name: string) => void }) {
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

export function Several({ label, otherwise, names, values, onChange }: SeveralProps) {
  const toggle = (name: string) => onChange(names.filter((other) => values.includes(other) !== (other === name)));
  return (
    <fieldset aria-label={label}>
      <legend className="muted">
        {label}
        {otherwise && values.length === 0 && `: ${otherwise}`}{" "}
        <button type="button" className="quiet" onClick={() => onChange(names)}>
          All
        </button>
        <button type="button" className="quiet" onClick={() => onChange([])}>
          None
        </button>
      </legend>
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={values.includes(name)} onClick={() => toggle(name)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}

export function Whole(props: { label: string; min: number; value: string; onChange: (value: string) => void }) {
  const { label, onChange, ...rest } = props;
  return (
    <label className="row">
      {label}
      <input type="number" required max={1e15} {...rest} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

export function Tick(props: { label: string; title?: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label className="row" title={props.title}>
      <input type="checkbox" checked={props.checked} onChange={({ target }) => props.onChange(target.checked)} />
      {props.label}
    </label>
  );
}

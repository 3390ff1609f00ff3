import type { ComponentProps, ReactNode } from "react";
import { ValueField } from "./ValueField";

type Props = ComponentProps<typeof ValueField> & { summary?: string; label?: ReactNode; testId?: string };

/** A row of a table of values. A record or a list goes beneath its name, where it has the whole width. */
export function ValueRow({ summary, label, testId, ...field }: Props) {
  const title = summary || field.name;
  if (field.shape.kind === "record" || field.shape.kind === "list") {
    return (
      <tr title={title}>
        <td colSpan={2} className="value-whole">
          <div>
            <span>{label ?? field.name}</span>
            <ValueField {...field} />
          </div>
        </td>
      </tr>
    );
  }
  return (
    <tr title={title}>
      <td>{label ?? field.name}</td>
      <td className="mono" data-testid={testId}>
        <ValueField {...field} />
      </td>
    </tr>
  );
}

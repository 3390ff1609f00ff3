import type { Json, NodeView, Status } from "../protocol";

/** A value as short text, with numbers rounded for reading, but never to zero. */
export function show(value: Json | undefined, decimals = 3): string {
  if (value === undefined || value === null) return "–";
  if (typeof value === "number") {
    const rounded = Number(value.toFixed(Math.abs(value) < 100 ? decimals : 1));
    return String(rounded || Number(value.toPrecision(2)));
  }
  if (typeof value === "string") return `'${value}'`;
  if (Array.isArray(value))
    return `[${value.map((inner) => show(inner, Math.abs(Number(inner)) < 10 ? Math.min(decimals, 2) : 1)).join(", ")}]`;
  if (typeof value === "boolean") return String(value);
  return Object.entries(value)
    .map(([key, inner]) => `${key} ${show(inner)}`)
    .join(", ");
}

/** An action with its arguments. */
export function callOf({ name, args }: { name: string; args?: Record<string, Json> | null }): string {
  return args && Object.keys(args).length ? `${name}(${show(args)})` : name;
}

export function labelOf(node: NodeView | undefined): string {
  const tree = node?.kind === "call" ? node.settings.find(([key]) => key === "tree")?.[1] : undefined;
  return node?.name ?? tree ?? node?.kind ?? "?";
}

export function statusOf(report?: { status?: Status; halted?: boolean }): Status | "halted" | undefined {
  return report?.halted && report.status !== "success" && report.status !== "failure" ? "halted" : report?.status;
}

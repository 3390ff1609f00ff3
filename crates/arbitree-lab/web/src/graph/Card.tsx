import { Handle, Position, type Node, type NodeProps } from "@xyflow/react";
import { ChevronLeft, Pin } from "lucide-react";
import { memo } from "react";
import { useGraph, useLook } from "./context";
import { STATUS_ICONS, useIcon } from "./icons";
import { MAX_LINES } from "./layout";
import type { Exit, Item } from "./model";

export type CardNode = Node<{ item: Item; targets: string[] }, "card">;

function ExitRow({ exit, target }: { exit: Exit; target?: string }) {
  const look = useLook(exit.id);
  const selected = useGraph((state) => state.selected === exit.id);
  return (
    <div
      className="card-exit"
      data-item={exit.id}
      data-status={look.status}
      data-tone={look.note?.tone}
      data-selected={selected || undefined}
      title={[`to ${target ?? "nowhere"} ${exit.label}`, look.note?.text].filter(Boolean).join("\n")}
    >
      <b className="clipped">→ {target ?? "?"}</b>
      <span className="clipped">{exit.label}</span>
      {look.note && <span className="card-exit-note">{look.note.text}</span>}
    </div>
  );
}

function size(item: Item): number {
  return item.children.reduce((sum, child) => sum + size(child), item.role === "slot" ? 0 : 1);
}

export const Card = memo(function Card({ data: { item, targets } }: NodeProps<CardNode>) {
  const look = useLook(item.id);
  const { selected, zone, folds, links } = useGraph((state) => ({
    selected: state.selected === item.id,
    zone: state.target?.id === item.id ? state.target.zone : undefined,
    folds: !!state.handlers.onFold,
    links: !!state.handlers.onLink,
  }));
  const { Icon, colour } = useIcon(item.role === "node" ? item.kind : item.role);
  const StatusIcon = look.status && STATUS_ICONS[look.status];
  return (
    <div
      className="card"
      data-item={item.id}
      data-role={item.role}
      data-title={item.title}
      data-status={look.status}
      data-tone={look.note?.tone}
      data-zone={zone}
      data-selected={selected || undefined}
      data-idle={look.idle || undefined}
      data-disabled={item.disabled || undefined}
      data-match={look.match || undefined}
      title={[item.title, ...(item.lines ?? []), look.note?.text].filter(Boolean).join("\n")}
    >
      <div className="card-head">
        <Icon color={colour} />
        <span className="card-title clipped">{item.title}</span>
        {(item.start || item.end) && <span className="card-tag">{item.end ? "end" : "start"}</span>}
        {look.forced && <Pin className="card-status" aria-label="forced" />}
        {StatusIcon && <StatusIcon className="card-status" aria-label={look.status} />}
      </div>
      {!!item.lines?.length && (
        <div className="card-lines">
          {item.lines.slice(0, MAX_LINES).map((line, index) => (
            <div key={index} className="clipped">
              {line}
            </div>
          ))}
        </div>
      )}
      {item.exits?.map((exit, index) => (
        <ExitRow key={exit.id} exit={exit} target={targets[index]} />
      ))}
      {look.breakpoint && <span className="card-breakpoint" role="img" aria-label="breakpoint" />}
      {(look.note ?? look.badge) && <span className="card-badge clipped">{look.note?.text ?? look.badge}</span>}
      {folds && item.children.length > 0 && (
        <button className="card-fold nodrag" data-fold aria-expanded={!item.folded} aria-label={`Fold ${item.title}`}>
          {item.folded ? `+${size(item) - 1}` : <ChevronLeft />}
        </button>
      )}
      {links && item.role === "state" && (
        <>
          <Handle className="card-knob" type="source" position={Position.Left} title="Drag to another state" />
          <Handle className="card-catch" type="target" position={Position.Left} isConnectableStart={false} />
        </>
      )}
    </div>
  );
});

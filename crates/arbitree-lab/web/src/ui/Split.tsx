import { useState, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";

interface Props {
  direction: "row" | "column";
  /** The first pane's part of the whole, until the user drags the handle. */
  share: number;
  /** What the dragged position is remembered under. */
  name: string;
  children: [ReactNode, ReactNode];
}

const KEY_STEPS: Record<string, number> = { ArrowLeft: -0.02, ArrowUp: -0.02, ArrowRight: 0.02, ArrowDown: 0.02 };

/** Two panes with a handle between them. */
export function Split({ direction, share, name, children: [first, second] }: Props) {
  const [dragged, setDragged] = useState<Record<string, number>>({});
  const key = `split:${name}`;
  const current = dragged[name] ?? Number(localStorage.getItem(key) ?? share);

  function move(to: number) {
    const clamped = Math.min(0.9, Math.max(0.1, to));
    localStorage.setItem(key, String(clamped));
    setDragged({ ...dragged, [name]: clamped });
  }

  function onPointerMove({ currentTarget: handle, pointerId, clientX, clientY }: PointerEvent<HTMLElement>) {
    const whole = handle.parentElement?.getBoundingClientRect();
    if (!whole || !handle.hasPointerCapture(pointerId)) return;
    move(direction === "row" ? (clientX - whole.left) / whole.width : (clientY - whole.top) / whole.height);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = KEY_STEPS[event.key];
    if (step) move(current + step);
  }

  return (
    <div className="split" style={{ flexDirection: direction }}>
      <div className="column" style={{ flex: `${current} 1 0` }}>
        {first}
      </div>
      <div
        className="split-handle"
        role="separator"
        tabIndex={0}
        aria-orientation={direction === "row" ? "vertical" : "horizontal"}
        aria-valuenow={Math.round(current * 100)}
        data-own-keys
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={onPointerMove}
        onKeyDown={onKeyDown}
      />
      <div className="column" style={{ flex: `${1 - current} 1 0` }}>
        {second}
      </div>
    </div>
  );
}

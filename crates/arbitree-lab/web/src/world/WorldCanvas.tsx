import { useEffect, useRef, type PointerEvent } from "react";
import { order } from "../api";
import { usePicture } from "../connection";
import { useLab } from "../store";
import type { Art, Tool } from "./art";
import { aimAt, hold } from "./driving";
import { Painter } from "./painter";
import type { Point } from "./pen";

/** With a tool the pointer edits; while driving it aims and fires; otherwise it picks agents and pans. */
export function WorldCanvas({ art, tool, label }: { art: Art; tool?: Tool<unknown, unknown>; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter>(null);
  const start = useRef<Point>(null);
  const driving = useLab((lab) => lab.stage?.driver != null && !!lab.clock?.playing);

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const run = useLab.getState().stage?.run;
    const current = (painter.current = new Painter(element, art));
    // The next match's first picture arrives before this canvas is replaced.
    const paint = () => useLab.getState().stage?.run === run && current.paint();
    const resizes = new ResizeObserver(paint);
    resizes.observe(element);
    const stops = [
      usePicture.subscribe(paint),
      useLab.subscribe(({ theme }, before) => theme !== before.theme && current.retheme()),
      () => resizes.disconnect(),
    ];
    return () => stops.forEach((stop) => stop());
  }, [art]);

  function apply(from: Point, to: Point) {
    const { scenery, frame } = usePicture.getState();
    const what = tool?.order(from, to, scenery, frame);
    if (what) void order(what);
  }

  function onPointer(event: PointerEvent<HTMLCanvasElement>) {
    const view = painter.current;
    if (!view) return;
    const exact = view.pointAt(event);
    const point = tool?.snap?.(exact) ?? exact;
    const from = start.current;
    if (event.type === "pointerdown" && event.button === 0) {
      event.currentTarget.setPointerCapture(event.pointerId);
      start.current = point;
      const body = view.bodyAt(point);
      if (tool && tool.stroke !== "line") apply(point, point);
      else if (!tool && driving) hold("Mouse", true);
      else if (!tool && body) void order({ do: "select", seat: body.agent });
    } else if (event.type === "pointermove") {
      if (driving) aimAt(exact);
      if (from && !tool && !driving) view.pan(event.movementX, event.movementY);
      else if (from && tool?.stroke === "brush") apply(from, (start.current = point));
      else if (from && tool?.stroke === "line") {
        view.sketch = [from, point];
        view.paint();
      }
    } else if (from) {
      if (tool?.stroke === "line" && event.type === "pointerup") apply(from, point);
      hold("Mouse", false);
      start.current = view.sketch = null;
      view.paint();
    }
  }

  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={label}
      style={{ cursor: tool || driving ? "crosshair" : "default" }}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerUp={onPointer}
      onPointerCancel={onPointer}
      onWheel={(event) => painter.current?.zoomAt(event.nativeEvent)}
    />
  );
}

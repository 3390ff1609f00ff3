import "@xyflow/react/dist/base.css";
import "./graph.css";
import { ReactFlow, ReactFlowProvider, useReactFlow, type XYPosition } from "@xyflow/react";
import { Scan, ZoomIn, ZoomOut } from "lucide-react";
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState, type MouseEvent } from "react";
import { createStore } from "zustand";
import { IconButton } from "../ui/IconButton";
import { Card, type CardNode } from "./Card";
import { GraphContext, type GraphState } from "./context";
import { layOut, type Layout } from "./layout";
import type { Handlers, Item, Look } from "./model";
import { Wires } from "./Wires";

interface Props extends Handlers {
  root: Item;
  looks: Record<string, Look>;
  /** It is panned into view. */
  selected: string | null;
  /** The graph is fitted into its pane whenever this changes. */
  fitKey: string;
  /** Starts at the top left and not in the middle, which leaves room to grow. */
  growing?: boolean;
}

const nodeTypes = { card: Card };
const MARGIN = 22;
/** A drag within 40 pixels of the edge pans the graph, which would move the first card from under the pointer. */
const CLEAR_OF_EDGE = 48;
/** Below this the cards cannot be read, so a large brain opens at its root instead of whole. */
const READABLE_ZOOM = 0.78;
const MIN_ZOOM = 0.05;

function nodesOf({ boxes }: Layout): CardNode[] {
  return [...boxes.values()].map(({ item, x, y, width, height }) => ({
    id: item.id,
    type: "card",
    position: { x, y },
    width,
    height,
    measured: { width, height },
    // Known handles and size let the flow skip cards that are out of view from the start.
    ...(item.role !== "state" && { handles: [] }),
    ...(item.role === "slot" && { draggable: false }),
    data: { item, targets: (item.exits ?? []).map((exit) => boxes.get(exit.to)?.item.title ?? "?") },
  }));
}

function targetAt({ boxes }: Layout, { x, y }: XYPosition, except?: string): GraphState["target"] {
  const reach = 6;
  for (const box of boxes.values()) {
    const inside = x > box.x - reach && x < box.x + box.width + reach;
    if (!inside || y < box.y - reach || y > box.y + box.height + reach || box.item.id === except) continue;
    const part = box.item.role === "slot" ? 0.5 : (y - box.y) / box.height;
    return { id: box.item.id, zone: part < 0.28 ? "before" : part > 0.72 ? "after" : "into" };
  }
  return null;
}

function itemUnder(event: MouseEvent): string | undefined {
  return (event.target as Element).closest<HTMLElement>("[data-item]")?.dataset.item;
}

function Graph({ root, looks, selected, fitKey, growing, ...handlers }: Props) {
  const flow = useReactFlow();
  const pane = useRef<HTMLDivElement>(null);
  const [store] = useState(() => createStore<GraphState>(() => ({ looks, selected, handlers, target: null })));
  useLayoutEffect(() => store.setState({ looks, selected, handlers }));

  const layout = useMemo(() => layOut(root), [root]);
  const resting = useMemo(() => nodesOf(layout), [layout]);
  const [dragged, setDragged] = useState<CardNode | null>(null);
  const nodes = useMemo(
    () => (dragged ? resting.map((node) => (node.id === dragged.id ? dragged : node)) : resting),
    [resting, dragged],
  );

  function fit(leastZoom: number) {
    const { clientWidth: width = 0, clientHeight: height = 0 } = pane.current ?? {};
    const whole = Math.min((width - 2 * MARGIN) / layout.width, (height - 2 * MARGIN) / layout.height);
    const zoom = Math.max(leastZoom, Math.min(growing ? 0.95 : 1.1, whole));
    if (growing) return void flow.setViewport({ x: MARGIN, y: CLEAR_OF_EDGE, zoom });
    const x = Math.max(MARGIN, (width - layout.width * zoom) / 2);
    void flow.setViewport({ x, y: Math.max(MARGIN, (height - layout.height * zoom) / 2), zoom });
  }

  function reveal(id: string | null) {
    const box = id === null ? undefined : layout.boxes.get(id);
    if (!box || !pane.current?.clientWidth) return;
    const { x, y, zoom } = flow.getViewport();
    const within = (offset: number, start: number, size: number, room: number) =>
      Math.max(8 - start * zoom, Math.min(offset, room - 8 - (start + size) * zoom));
    void flow.setViewport({
      x: within(x, box.x, box.width, pane.current.clientWidth),
      y: within(y, box.y, box.height, pane.current.clientHeight),
      zoom,
    });
  }
  const revealSelected = useEffectEvent(() => reveal(selected));
  useEffect(() => revealSelected(), [selected]);

  // A pane in a hidden tab has no size, so the fit waits until it has one. Something may be selected by then.
  const fitReadably = useEffectEvent(() => {
    fit(READABLE_ZOOM);
    reveal(selected);
  });
  const [ready, setReady] = useState(false);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.width) return;
      fitReadably();
      observer.disconnect();
    });
    if (pane.current && ready) observer.observe(pane.current);
    return () => observer.disconnect();
  }, [fitKey, ready]);

  function aim(event: { clientX: number; clientY: number }, except?: string) {
    const point = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    store.setState({ target: targetAt(layout, point, except) });
  }

  function takeTarget(): GraphState["target"] {
    const { target } = store.getState();
    store.setState({ target: null });
    return target;
  }

  return (
    <GraphContext value={store}>
      <div
        className="graph"
        ref={pane}
        onDragOver={(event) => {
          if (!handlers.onDropText) return;
          event.preventDefault();
          aim(event);
        }}
        onDragLeave={takeTarget}
        onDrop={(event) => {
          event.preventDefault();
          aim(event);
          const target = takeTarget();
          if (target) handlers.onDropText?.(event.dataTransfer.getData("text/plain"), target.id, target.zone);
        }}
      >
        <ReactFlow
          nodes={nodes}
          nodeTypes={nodeTypes}
          minZoom={MIN_ZOOM}
          maxZoom={2}
          onlyRenderVisibleElements
          nodesDraggable={!!handlers.onMove}
          nodesFocusable={false}
          elementsSelectable={false}
          nodeDragThreshold={5}
          zoomOnDoubleClick={false}
          deleteKeyCode={null}
          selectionKeyCode={null}
          multiSelectionKeyCode={null}
          panActivationKeyCode={null}
          attributionPosition="bottom-left"
          onInit={() => setReady(true)}
          onPaneClick={() => handlers.onSelect?.(null)}
          onNodeClick={(event, node) => {
            if ((event.target as Element).closest("[data-fold]")) handlers.onFold?.(node.id);
            else handlers.onSelect?.(itemUnder(event) ?? node.id);
          }}
          onNodeDoubleClick={(event, node) => handlers.onOpen?.(itemUnder(event) ?? node.id)}
          onNodeContextMenu={(event, node) => {
            if (!handlers.onMenu) return;
            event.preventDefault();
            handlers.onMenu(itemUnder(event) ?? node.id, event.clientX, event.clientY);
          }}
          onNodeDrag={(event, node) => {
            setDragged({ ...node, zIndex: 10, className: "carried" });
            const pointer = "clientX" in event ? event : event.touches[0];
            if (pointer) aim(pointer, node.id);
          }}
          onNodeDragStop={(_, node) => {
            setDragged(null);
            const target = takeTarget();
            if (target) handlers.onMove?.(node.id, target.id, target.zone);
          }}
          onConnect={({ source, target }) => handlers.onLink?.(source, target)}
        >
          <Wires layout={layout} />
        </ReactFlow>
        <div className="graph-controls">
          <IconButton icon={ZoomOut} label="Zoom out" onClick={() => void flow.zoomOut()} />
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => void flow.zoomIn()} />
          <IconButton icon={Scan} label="Show the whole brain" onClick={() => fit(MIN_ZOOM)} />
        </div>
      </div>
    </GraphContext>
  );
}

/** A brain as cards and wires, with machines as states and arrows. The debugger and the editor both draw with it. */
export function BrainGraph(props: Props) {
  return (
    <ReactFlowProvider>
      <Graph {...props} />
    </ReactFlowProvider>
  );
}

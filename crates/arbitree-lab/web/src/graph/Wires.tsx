import { ViewportPortal } from "@xyflow/react";
import { memo } from "react";
import { useGraph } from "./context";
import type { Layout, Wire } from "./layout";
import type { Look } from "./model";

const Line = memo(function Line({ wire }: { wire: Wire }) {
  return (
    <g className={wire.arrow ? "wire arrow" : "wire"}>
      <path d={wire.path} />
      {wire.label && (
        <text x={wire.label.x} y={wire.label.y}>
          {wire.label.text}
        </text>
      )}
    </g>
  );
});

/** Siblings share a trunk, so the wires that matter now are drawn again on top. */
function LitWires({ wires }: { wires: Wire[] }) {
  const lit = useGraph(({ looks, selected }) =>
    wires.filter((wire) => isUnderWay(looks[wire.id]) || (wire.arrow && wire.id === selected)),
  );
  return lit.map((wire) => <path key={wire.id} className="wire-lit" d={wire.path} />);
}

const isUnderWay = (look?: Look) => ["running", "stopping", "waiting"].includes(look?.status ?? "");

export const Wires = memo(function Wires({ layout }: { layout: Layout }) {
  return (
    <ViewportPortal>
      <svg className="wires" width={layout.width} height={layout.height}>
        {layout.wires.map((wire) => (
          <Line key={wire.id} wire={wire} />
        ))}
        <LitWires wires={layout.wires} />
      </svg>
    </ViewportPortal>
  );
});

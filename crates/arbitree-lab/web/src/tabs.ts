import { Bug, PencilRuler, Trophy, type LucideIcon } from "lucide-react";
import { lazy, type ComponentType } from "react";
import { Debugger } from "./debug/Debugger";

interface Tab {
  id: string;
  label: string;
  icon: LucideIcon;
  /** The panel's part of the window's width; the world gets the rest. */
  share: number;
  Panel: ComponentType<{ active: boolean }>;
}

export const tabs: Tab[] = [
  { id: "debug", label: "Debug", icon: Bug, share: 0.56, Panel: Debugger },
  { id: "edit", label: "Edit", icon: PencilRuler, share: 0.68, Panel: lazy(() => import("./editor/Editor")) },
  { id: "contests", label: "Contests", icon: Trophy, share: 0.5, Panel: lazy(() => import("./contests/Contests")) },
];

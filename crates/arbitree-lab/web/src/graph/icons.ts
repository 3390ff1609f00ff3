import * as icons from "lucide-react";
import type { LucideIcon } from "lucide-react";
import { useLab } from "../store";
import type { Look } from "./model";

/** The colour of each family that the engine lists node types under, and the icon that its types share. */
const FAMILIES = new Map<string | undefined, [colour: string, LucideIcon]>([
  ["behavior trees", ["flow", icons.Network]],
  ["decorators", ["decorator", icons.Brackets]],
  ["state machines", ["machine", icons.Workflow]],
  ["decision trees", ["choice", icons.Diamond]],
  ["utility", ["choice", icons.Gauge]],
  ["planning", ["choice", icons.Route]],
  ["arbiters", ["arbiter", icons.Scale]],
]);

/** The cards that are no nodes, with the family whose colour they take. */
const PARTS = new Map<string, [family: string, LucideIcon]>([
  ["state", ["state machines", icons.CircleDot]],
  ["transition", ["state machines", icons.Spline]],
  ["goal", ["planning", icons.Target]],
  ["step", ["planning", icons.Footprints]],
  ["slot", ["decorators", icons.Plus]],
]);

/** A type may have an icon of its own, and needs none. */
const OWN_ICONS = new Map<string, LucideIcon>(
  Object.entries({
    sequence: icons.ListOrdered,
    selector: icons.Split,
    parallel: icons.Equal,
    interrupt: icons.Zap,
    call: icons.SquareFunction,
    invert: icons.ArrowLeftRight,
    force: icons.Stamp,
    repeat: icons.Repeat,
    retry: icons.RotateCw,
    until_fail: icons.Repeat,
    forever: icons.Infinity,
    timeout: icons.Timer,
    cooldown: icons.Snowflake,
    every: icons.Clock,
    once: icons.Repeat1,
    finally: icons.Flag,
    try: icons.Shield,
    uninterruptible: icons.Lock,
    claim: icons.Hand,
    check: icons.CircleHelp,
    set: icons.PenLine,
    pick: icons.Crosshair,
    vote: icons.Vote,
    wait: icons.Hourglass,
    emit: icons.Radio,
    log: icons.MessageSquare,
  }),
);

/** The icon and colour of a type of node, from its family. A game's own leaves and actions look as leaves do. */
export function useIcon(kind = ""): { Icon: LucideIcon; colour: string } {
  const described = useLab(({ library }) => library?.families[kind]);
  const [family, ofPart] = PARTS.get(kind) ?? [described];
  const [colour, ofFamily] = FAMILIES.get(family) ?? ["leaf", icons.Leaf];
  return { Icon: ofPart ?? OWN_ICONS.get(kind) ?? ofFamily, colour: `var(--family-${colour})` };
}

/** A status has a shape as well as a colour. */
export const STATUS_ICONS: Record<NonNullable<Look["status"]>, LucideIcon> = {
  success: icons.Check,
  failure: icons.X,
  running: icons.Play,
  halted: icons.Square,
  stopping: icons.Hourglass,
  waiting: icons.Pause,
};

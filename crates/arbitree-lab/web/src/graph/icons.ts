import * as icons from "lucide-react";
import type { LucideIcon } from "lucide-react";
import type { Look } from "./model";

const KINDS: Record<string, [LucideIcon, string]> = {
  sequence: [icons.ListOrdered, "flow"],
  selector: [icons.Split, "flow"],
  parallel: [icons.Equal, "flow"],
  interrupt: [icons.Zap, "flow"],
  call: [icons.SquareFunction, "flow"],
  invert: [icons.ArrowLeftRight, "decorator"],
  force: [icons.Stamp, "decorator"],
  repeat: [icons.Repeat, "decorator"],
  retry: [icons.RotateCw, "decorator"],
  until_fail: [icons.Repeat, "decorator"],
  forever: [icons.Infinity, "decorator"],
  timeout: [icons.Timer, "decorator"],
  cooldown: [icons.Snowflake, "decorator"],
  every: [icons.Clock, "decorator"],
  once: [icons.Repeat1, "decorator"],
  finally: [icons.Flag, "decorator"],
  try: [icons.Shield, "decorator"],
  machine: [icons.Workflow, "machine"],
  state: [icons.CircleDot, "machine"],
  decide: [icons.Diamond, "choice"],
  utility: [icons.Gauge, "choice"],
  plan: [icons.Route, "choice"],
  goal: [icons.Target, "choice"],
  step: [icons.Footprints, "choice"],
  transition: [icons.Spline, "machine"],
  arbitrate: [icons.Scale, "arbiter"],
  check: [icons.CircleHelp, "leaf"],
  set: [icons.PenLine, "leaf"],
  pick: [icons.Crosshair, "leaf"],
  vote: [icons.Vote, "leaf"],
  wait: [icons.Hourglass, "leaf"],
  emit: [icons.Radio, "leaf"],
  log: [icons.MessageSquare, "leaf"],
  slot: [icons.Plus, "decorator"],
};

/** The icon and colour of a type of node. A world's own leaves share one. */
export function iconOf(kind = ""): { Icon: LucideIcon; colour: string } {
  const [Icon, family] = (Object.hasOwn(KINDS, kind) && KINDS[kind]) || [icons.Leaf, "leaf"];
  return { Icon, colour: `var(--family-${family})` };
}

/** A status has a shape as well as a colour. */
export const STATUS_ICONS: Record<NonNullable<Look["status"]>, LucideIcon> = {
  success: icons.Check,
  failure: icons.X,
  running: icons.Play,
  halted: icons.Square,
};

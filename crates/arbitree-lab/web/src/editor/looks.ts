// What is laid over the cards: problems, search hits, and what the selected agent is doing.

import { useMemo } from "react";
import { statusOf } from "../debug/values";
import type { Look } from "../graph/model";
import { useLab } from "../store";
import { linesOf, titleOf } from "./cards";
import { TONES } from "./checking";
import { join, show } from "./json";
import { ancestors, partAt, type Outline, type Part } from "./outline";
import { useEditor } from "./store";

export function searchHits(outline: Outline, query: string | null): Part[] {
  const wanted = query?.trim().toLowerCase();
  if (!wanted) return [];
  const wordsOf = (part: Part) => [titleOf(part), show(part.value.type), show(part.value.note), ...linesOf(part)];
  return [...outline.parts.values()].filter(
    (part) => part.role !== "slot" && wordsOf(part).join("\n").toLowerCase().includes(wanted),
  );
}

function useMarks(): Record<string, Look> {
  const outline = useEditor(({ outline }) => outline);
  const problems = useEditor(({ checked, broken }) => (broken ? null : checked.problems));
  const search = useEditor(({ search }) => search);
  const folded = useEditor(({ folded }) => folded);
  return useMemo(() => {
    const looks: Record<string, Look> = {};
    for (const { id } of searchHits(outline, search)) looks[id] = { match: true };
    for (const { from, message, severity, elsewhere } of problems ?? []) {
      const part = elsewhere ? undefined : partAt(outline, from);
      const shown = part && (ancestors(part).findLast((above) => folded.includes(above.from)) ?? part);
      const noted = shown && looks[shown.id]?.note;
      if (!shown || noted?.tone === "bad" || (noted && severity === "hint")) continue;
      looks[shown.id] = { ...looks[shown.id], note: { text: message, tone: TONES[severity] } };
    }
    return looks;
  }, [outline, problems, search, folded]);
}

export function useLooks(active: boolean): Record<string, Look> {
  const marks = useMarks();
  // The agent's nodes are found by their pointers, which hold only for the text that it runs.
  const runsOlder = useLab(({ stage }) => stage?.older.includes(stage.brain?.name ?? ""));
  const file = useEditor(({ sheet, text, tried }) =>
    active && !runsOlder && text === (tried ?? sheet?.saved) ? sheet?.name : undefined,
  );
  const nodes = useLab(({ stage }) => stage?.brain?.nodes);
  const runsIt = useMemo(() => nodes?.some((node) => node.file === file), [nodes, file]);
  const reports = useLab(({ inspection }) => (runsIt ? inspection?.report.nodes : undefined));
  return useMemo(() => {
    if (!reports) return marks;
    const looks = { ...marks };
    for (const report of reports) {
      const [node, status, state] = [nodes?.[report.node], statusOf(report), report.state];
      if (!node || node.file !== file || !status) continue;
      looks[node.pointer] = { ...looks[node.pointer], status };
      if (state === undefined) continue;
      const id = join(node.pointer, "states", state);
      looks[id] = { ...looks[id], status };
    }
    return looks;
  }, [marks, reports, nodes, file]);
}

import { Chunk } from "@codemirror/merge";
import { ChangeSet, Text } from "@codemirror/state";

const docOf = (text: string) => Text.of(text.split("\n"));

/** The runs of lines in which `edited` differs from `base`. */
function runsOf(base: string, edited: string) {
  return Chunk.build(docOf(base), docOf(edited)).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: Math.min(toA, base.length),
    insert: edited.slice(fromB, toB),
  }));
}

/** Both sides' changes to `base` together, or null if they changed the same line in different ways. */
export function merged(base: string, mine: string, theirs: string): string | null {
  // With a line end after the last line, it is a line like any other.
  const [ended, ...sides] = [base, mine, theirs].map((text) => `${text}\n`) as [string, string, string];
  const [own, all] = [runsOf(ended, sides[0]), runsOf(ended, sides[1])];
  const others = all.filter((run) => !own.some((same) => JSON.stringify(same) === JSON.stringify(run)));
  const clash = own.some((a) => others.some((b) => (a.from < b.to && b.from < a.to) || a.from === b.from));
  if (clash) return null;
  return ChangeSet.of([...own, ...others], ended.length)
    .apply(docOf(ended))
    .toString()
    .slice(0, -1);
}

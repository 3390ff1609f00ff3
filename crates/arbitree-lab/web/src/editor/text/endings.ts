// The editor holds text with plain line ends and no BOM. Saving gives a file its own back.

const BOM = "\ufeff";
const LINE_END = /\r\n?|\n/;

export function plain(raw: string): string {
  return (raw.startsWith(BOM) ? raw.slice(1) : raw).split(LINE_END).join("\n");
}

/** `text` with the BOM of `original`. Each line ends as it did there, and a new line as the one before it. */
export function restored(text: string, original: string): string {
  const ends = original.match(new RegExp(LINE_END, "g")) ?? [];
  const endsByLine = new Map<string, string[]>();
  plain(original)
    .split("\n")
    .forEach((line, index) => {
      if (!endsByLine.has(line)) endsByLine.set(line, []);
      if (ends[index]) endsByLine.get(line)?.push(ends[index]);
    });
  let end = ends[0] ?? "\n";
  const lines = text.split("\n");
  const last = lines.pop();
  const ended = lines.map((line) => line + (end = endsByLine.get(line)?.shift() ?? end));
  return (original.startsWith(BOM) ? BOM : "") + ended.join("") + last;
}

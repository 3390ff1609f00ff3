import type { Json } from "../protocol";

/** JSON as people type it, in which a number may be written `.7`, `7.` or `+7`. Undefined for anything else. */
export function parseTyped(typed: string): Json | undefined {
  const strict = typed.replace(
    /(?<=^|[\s[,:])(?:\+|(-))?(\d*)(?:\.(\d*))?(?=$|[\s\],}eE])/g,
    (all, minus, whole, part) => (whole || part ? `${minus ?? ""}${whole || 0}${part ? `.${part}` : ""}` : all),
  );
  for (const text of [typed, strict]) {
    try {
      return JSON.parse(text);
    } catch {
      continue;
    }
  }
}

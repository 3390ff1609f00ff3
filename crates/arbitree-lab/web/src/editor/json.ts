// Reading JSON of any shape, since a brain that is being typed can have any.

import type { Json } from "../protocol";
import { parseTyped } from "../ui/typed";

export type JsonObject = { [key: string]: Json | undefined };

export function isObject(value: Json | undefined): value is { [key: string]: Json } {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether a memory or a param is written with its `type` or `value`, and not bare. */
export function isDescribed(declared: Json | undefined): declared is { [key: string]: Json } {
  return isObject(declared) && ("type" in declared || "value" in declared);
}

export function objectOf(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function keysOf(value: Json | undefined): string[] {
  return Object.keys(objectOf(value));
}

export function textsOf(value: Json | undefined): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** A JSON pointer with more steps. */
export function join(pointer: string, ...steps: (string | number)[]): string {
  return pointer + steps.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function isWithin(pointer: string, outer: string): boolean {
  return pointer === outer || pointer.startsWith(`${outer}/`);
}

/** A value as a user types it: an expression has no quotes. */
export function show(value: Json | undefined): string {
  if (value === undefined) return "";
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** What a user typed, as a value: a number, bool, array or object is JSON, and all else a string. */
export function read(typed: string): Json {
  const value = parseTyped(typed) ?? null;
  // As a number, a long id would lose its last digits.
  const isExact = Number.isFinite(value) && (!/^\d+$/.test(typed) || Number.isSafeInteger(value));
  return typeof value === "boolean" || isExact || Array.isArray(value) || isObject(value) ? value : typed;
}

export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}_${number}`;
  return name;
}

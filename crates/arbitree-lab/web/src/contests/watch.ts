import { order } from "../api";
import type { Recipe } from "./protocol";

/** Opens a contest's match in the world beside the panel, following `brain` if it plays in it. */
export async function watch(recipe: Recipe, brain?: string): Promise<boolean> {
  if (!(await order({ do: "open", ...recipe }))) return false;
  const seat = recipe.brains.findIndex((other) => other === brain);
  if (seat >= 0) await order({ do: "select", seat });
  return order({ do: "play" });
}

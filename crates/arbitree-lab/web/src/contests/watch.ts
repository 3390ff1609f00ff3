import { post } from "../api";
import { complain } from "../store";

/** Opens a contest's match as it was played, in the world beside the panel. A comparison's go by their seed. */
export function watch(contest: number, which: { number: number } | { old: number } | { new: number }) {
  post(`contests/${contest}/watch`, which).catch(complain);
}

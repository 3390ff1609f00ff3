import type { Question } from "../protocol";
import { useLab } from "../store";

/** Asks the engine why, about a motor, a node or a state. The answer follows the timeline until another question is asked. */
export function ask(question: Question | null) {
  useLab.setState({ question });
}

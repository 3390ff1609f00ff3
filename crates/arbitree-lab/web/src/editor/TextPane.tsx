import { CircleAlert, Lightbulb, TriangleAlert } from "lucide-react";
import { useEffect, useRef } from "react";
import { TONES, wordingOf } from "./checking";
import { inTurn } from "./editing";
import { open } from "./files";
import { useEditor } from "./store";
import { goTo, view } from "./text/view";

const ICONS = {
  error: <CircleAlert aria-label="error" />,
  warning: <TriangleAlert aria-label="warning" />,
  hint: <Lightbulb aria-label="hint" />,
};

function Problems() {
  const problems = useEditor(({ checked }) => checked.problems);
  const { doc } = view.state;
  return (
    <div className="editor-problems" role="group" aria-label="Problems">
      {problems.map((problem, index) => (
        <button
          key={index}
          className="quiet"
          title={wordingOf(problem)}
          data-tone={TONES[problem.severity]}
          onClick={() => inTurn(() => (problem.elsewhere ? open(problem.elsewhere) : goTo(problem.from)))}
        >
          {ICONS[problem.severity]}
          <span className="clipped">{wordingOf(problem)}</span>
          {!problem.elsewhere && (
            <span className="muted">line {doc.lineAt(Math.min(problem.from, doc.length)).number}</span>
          )}
        </button>
      ))}
    </div>
  );
}

export function TextPane() {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => void parent.current?.append(view.dom), []);
  return (
    <>
      <div className="editor-text" ref={parent} />
      <Problems />
    </>
  );
}

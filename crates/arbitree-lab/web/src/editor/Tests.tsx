import { Check, RotateCw, X } from "lucide-react";
import { useEffect, useState } from "react";
import { refreshLibrary } from "../api";
import { useLab } from "../store";
import { IconButton } from "../ui/IconButton";
import { server, type TestResult } from "./server";
import { useEditor } from "./store";

const PAUSE_MS = 300;

/** Runs the folder's tests of this brain on the text as it stands, after every change. */
export function Tests() {
  const name = useEditor(({ sheet }) => sheet?.name ?? "");
  const text = useEditor(({ text }) => text);
  const library = useLab(({ library }) => library);
  const [outcome, setOutcome] = useState<TestResult[] | Error | null>(null);

  useEffect(() => void refreshLibrary(), []);
  useEffect(() => {
    let wanted = true;
    const show = (outcome: TestResult[] | Error) => wanted && setOutcome(outcome);
    const timer = setTimeout(() => server.test(name, text, library?.tests ?? []).then(show, show), PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [name, text, library]);

  if (outcome === null) return <p className="empty">Running…</p>;
  if (outcome instanceof Error) return <p className="empty">{outcome.message}</p>;
  if (!outcome.length) {
    return (
      <p className="empty">
        No test file names this brain. Shift-drag along the timeline to save a range of ticks as a test.
      </p>
    );
  }
  const failed = outcome.filter(({ failures }) => failures.length).length;
  return (
    <div className="editor-form">
      <div className="row">
        <span className="chip" role="status" data-tone={failed ? "bad" : "good"}>
          {outcome.length - failed} passed, {failed} failed
        </span>
        <span className="spacer" />
        <IconButton icon={RotateCw} label="Run the tests again" onClick={refreshLibrary} />
      </div>
      {outcome.map(({ file, name, failures }, index) => (
        <div key={index} className="editor-test" data-tone={failures.length ? "bad" : "good"}>
          {file !== outcome[index - 1]?.file && <h4 className="clipped">{file}</h4>}
          <div className="row">
            {failures.length ? <X aria-label="failed" /> : <Check aria-label="passed" />}
            {name}
          </div>
          {failures.slice(0, 5).map((failure, index) => (
            <p key={index} className="editor-fault">
              {failure}
            </p>
          ))}
        </div>
      ))}
    </div>
  );
}

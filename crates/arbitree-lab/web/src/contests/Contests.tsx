import { useEffect, useState } from "react";
import { get, post, refreshLibrary } from "../api";
import { complain } from "../store";
import { ComparisonView } from "./ComparisonView";
import "./contests.css";
import type { Request, Status } from "./protocol";
import { Setup } from "./Setup";
import { TournamentView } from "./TournamentView";

const POLL_MS = 200;

/** The panel that starts a tournament or a comparison, and shows its results. */
export default function Contests({ active }: { active: boolean }) {
  const [status, setStatus] = useState<Status | null>(null);
  const [started, setStarted] = useState(0);

  useEffect(() => {
    if (active) refreshLibrary();
  }, [active]);

  useEffect(() => {
    let wanted = true;
    async function follow() {
      while (wanted) {
        const latest = await get<Status | null>("contests/status");
        if (wanted) setStatus(latest);
        if (latest?.state !== "running") return;
        await new Promise((resume) => setTimeout(resume, POLL_MS));
      }
    }
    follow().catch(complain);
    return () => {
      wanted = false;
    };
  }, [started]);

  async function start(request: Request) {
    await post("contests/start", request);
    setStatus({ state: "running", done: 0, total: 1 });
    setStarted((count) => count + 1);
  }

  return (
    <div className="contests" data-own-keys>
      <Setup onStart={(request) => start(request).catch(complain)} />
      {status?.state === "running" && (
        <div className="row">
          <progress className="spacer" value={status.done} max={status.total} />
          <span className="muted">{status.done.toLocaleString()} played</span>
          <button onClick={() => post("contests/stop", null).catch(complain)}>Stop</button>
        </div>
      )}
      {status?.state === "stopped" && <p className="muted">Stopped.</p>}
      {status?.state === "failed" && <pre role="alert">{status.error}</pre>}
      {status?.state === "ranked" && <TournamentView report={status.report} />}
      {status?.state === "compared" && <ComparisonView report={status.report} />}
    </div>
  );
}

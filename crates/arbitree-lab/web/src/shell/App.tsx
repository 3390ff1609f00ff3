import "./shell.css";
import { Suspense, useState } from "react";
import { dismiss, useLab } from "../store";
import { tabs } from "../tabs";
import { Split } from "../ui/Split";
import { WorldPane } from "../world/WorldPane";
import { useShortcuts } from "./keys";
import { Timeline } from "./Timeline";
import { TopBar } from "./TopBar";

/** A panel is loaded when its tab is first opened, and then stays, so that it keeps unsaved work. */
function Panels({ current }: { current: string }) {
  const [opened, setOpened] = useState([current]);
  if (!opened.includes(current)) setOpened([...opened, current]);
  return tabs
    .filter(({ id }) => opened.includes(id))
    .map(({ id, label, Panel }) => (
      <section key={id} className="column panel" role="tabpanel" aria-label={label} hidden={id !== current}>
        <Suspense>
          <Panel active={id === current} />
        </Suspense>
      </section>
    ));
}

function Toasts() {
  const toasts = useLab((lab) => lab.toasts);
  const connected = useLab((lab) => lab.connected);
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((note) => (
        <div key={note.text} className="toast" data-tone={note.tone} onClick={() => dismiss(note)}>
          {note.text}
        </div>
      ))}
      {!connected && (
        <div className="toast" data-tone="bad">
          The lab has stopped. Run “arbitree lab” again, and this page will carry on.
        </div>
      )}
    </div>
  );
}

export function App() {
  const tab = useLab((lab) => lab.tab);
  useShortcuts();
  return (
    <div className="app">
      <TopBar />
      <Split direction="row" name={`tab:${tab}`} share={1 - (tabs.find(({ id }) => id === tab)?.share ?? 0.5)}>
        <WorldPane />
        <Panels current={tab} />
      </Split>
      <Timeline />
      <Toasts />
    </div>
  );
}

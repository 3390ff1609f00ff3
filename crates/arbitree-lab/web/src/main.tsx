import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./theme.css";
import "./controls.css";
import { createRoot } from "react-dom/client";
import "./drafts";
import { refreshLibrary } from "./api";
import { connect } from "./connection";
import { App } from "./shell/App";

connect();
// Files may have been made or renamed while the user was in another program.
addEventListener("focus", refreshLibrary);
createRoot(document.getElementById("root") as HTMLElement).render(<App />);

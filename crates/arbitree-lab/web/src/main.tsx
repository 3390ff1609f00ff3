import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./theme.css";
import "./controls.css";
import { createRoot } from "react-dom/client";
import { connect } from "./connection";
import { App } from "./shell/App";

connect();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);

import { create } from "zustand";
import { refreshLibrary } from "./api";
import type { Update } from "./protocol";
import { toast, useLab } from "./store";

/** What the canvas draws. It changes with every frame, so it is kept apart from what React watches. */
export const usePicture = create<{ scenery: unknown; frame: unknown; ghost: unknown; tick: number }>(() => ({
  scenery: null,
  frame: null,
  ghost: null,
  tick: 0,
}));

function apply({ frame, ghost, scenery, ...rest }: Update) {
  const before = useLab.getState().stage;
  if (rest.stage && before) {
    if (rest.stage.run !== before.run) useLab.setState({ stretch: null });
    if (rest.stage.reloads > before.reloads) toast("Brain reloaded", "good");
  }
  useLab.setState(rest);
  usePicture.setState({ frame, ghost, tick: rest.clock.tick, ...(scenery !== undefined && { scenery }) });
}

/** Follows the session. Each update is asked for once the last is drawn, so a slow page never falls behind. */
export function connect() {
  const socket = new WebSocket(`ws://${location.host}/api/updates`);
  const askForNext = () => socket.readyState === WebSocket.OPEN && socket.send("next");
  socket.onopen = () => {
    useLab.setState({ connected: true });
    void refreshLibrary();
    askForNext();
  };
  socket.onmessage = ({ data }) => {
    requestAnimationFrame(() => {
      askForNext();
      apply(JSON.parse(data));
    });
  };
  socket.onclose = () => {
    useLab.setState({ connected: false });
    setTimeout(connect, 1000);
  };
}

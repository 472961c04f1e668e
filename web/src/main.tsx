import { load } from "minflip";
import { render } from "preact";
import { App, Guard } from "./app";
import { messageOf } from "./core/message";
import { ignoreDoubleTaps } from "./double-tap";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/board.css";
import "./styles/plates.css";
import "./styles/win.css";

const root = document.getElementById("app") ?? document.body;

async function start() {
  const minflip = await load();
  ignoreDoubleTaps();
  root.replaceChildren();
  render(
    <Guard>
      <App minflip={minflip} />
    </Guard>,
    root,
  );
  // Without a service worker, as over plain HTTP, only the offline copy is lost.
  if ("serviceWorker" in navigator) navigator.serviceWorker.register("offline.js").catch(console.warn);
}

start().catch((error: unknown) => {
  root.replaceChildren();
  render(
    <p class="loading" role="alert">
      minflip could not start: {messageOf(error)}. Reload to try again. It needs a browser from 2023 or later.
    </p>,
    root,
  );
});

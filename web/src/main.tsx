import load from "@core/minflip.mjs";
import wasm from "@core/minflip.wasm?url";
import { render } from "preact";
import { App, Guard } from "./app";
import { messageOf, startCore } from "./core/core";
import { ignoreDoubleTaps } from "./double-tap";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/board.css";
import "./styles/plates.css";
import "./styles/win.css";

const root = document.getElementById("app") ?? document.body;

async function start() {
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`the solver did not load (${response.status})`);
  // Not streamed, as that fails on hosts that do not know the file's type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const core = await startCore(load, module);
  ignoreDoubleTaps();
  root.replaceChildren();
  render(
    <Guard>
      <App core={core} module={module} />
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

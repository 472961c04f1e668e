import { render } from "preact";
import { App, Guard } from "./app";
import { messageOf, Question } from "./core/message";
import { solver } from "./core/solver";
import { Desk } from "./desk";
import { ignoreDoubleTaps } from "./double-tap";
import { watchForPictures } from "./picture/arrivals";
import { watchTaps } from "./steady";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/board.css";
import "./styles/tools.css";
import "./styles/plates.css";
import "./styles/picture.css";
import "./styles/win.css";

const desk = new Desk();
desk.arrive();
addEventListener("popstate", () => desk.arrive());
// A tab that was asleep has heard nothing of the others.
for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, () => desk.refresh());
ignoreDoubleTaps();
watchTaps();
watchForPictures(desk);

const root = document.getElementById("app") ?? document.body;
root.replaceChildren();
render(
  <Guard>
    <App desk={desk} />
  </Guard>,
  root,
);

solver.then(
  () => {
    if (desk.place) desk.refresh();
    else desk.arrive();
    // Without a service worker, as over plain HTTP, only the offline copy is lost.
    if ("serviceWorker" in navigator) navigator.serviceWorker.register("offline.js").catch(console.warn);
  },
  (error: unknown) => {
    const reload = { name: "Try again", run: () => location.reload() };
    desk.tell(
      new Question(`the solver could not start: ${messageOf(error)}. It needs a browser from 2023 or later`, [reload]),
    );
  },
);

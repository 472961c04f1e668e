// The ways in which a picture reaches the page: chosen, pasted, dropped or shared.
import { messageOf, Question } from "../core/message";
import type { Desk } from "../desk";
import { decoded } from "./pixels";

export function choosePicture(desk: Desk) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", hidden: true });
  input.onchange = () => {
    if (input.files?.[0]) takePicture(desk, input.files[0]);
    input.remove();
  };
  document.body.append(input); // Safari forgets a chooser that is not in the page
  desk.tell(undefined);
  input.click();
}

export function takePicture(desk: Desk, file: Blob) {
  decoded(file).then(
    (pixels) => {
      desk.shot = { pixels, help: {}, order: [] };
      desk.visit({ part: "picture" });
      scrollTo(0, 0);
    },
    (error: unknown) => {
      const name = file instanceof File ? `“${file.name}”` : "the picture";
      const again = { name: "Choose another picture", run: () => choosePicture(desk) };
      desk.tell(new Question(`${name} ${messageOf(error)}`, [again]));
    },
  );
}

const pictureIn = (transfer: DataTransfer | null) =>
  [...(transfer?.files ?? [])].find(({ type }) => type.startsWith("image/"));

/** The service worker has left it in a cache. */
async function takeShared(desk: Desk) {
  const cache = await caches.open("minflip-shared");
  const shared = await cache.match("shared");
  await cache.delete("shared");
  if (shared) takePicture(desk, await shared.blob());
}

export function watchForPictures(desk: Desk) {
  addEventListener("paste", (event) => {
    const file = pictureIn(event.clipboardData);
    // Cells that are copied from a spreadsheet come as text and as a picture.
    if (!file || (event.clipboardData?.types.includes("text/plain") && document.querySelector("dialog[open]"))) return;
    event.preventDefault();
    takePicture(desk, file);
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = pictureIn(event.dataTransfer) ?? event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    takePicture(desk, file);
  });
  if ("caches" in window && desk.place?.part === "picture") takeShared(desk).catch(console.warn);
}

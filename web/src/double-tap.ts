const doubleTapMilliseconds = 400;
const fingerPixels = 32;

/**
 * A link, or a control marked `data-once`, moves on to something else. The second half of a double tap on one must not
 * land on whatever has come under the finger.
 */
export function ignoreDoubleTaps() {
  let first: MouseEvent | undefined;
  const filter = (click: MouseEvent) => {
    if (click.detail === 0) return; // from a keyboard or a script
    if (
      first &&
      click.timeStamp - first.timeStamp < doubleTapMilliseconds &&
      Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < fingerPixels
    ) {
      click.preventDefault();
      click.stopPropagation();
    } else first = (click.target as Element).closest("a, [data-once]") ? click : undefined;
  };
  addEventListener("click", filter, { capture: true });
}

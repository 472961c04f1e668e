// Keeps a control under the finger, where a tap on it changes the height of something above.

let tapped: { control: Element; top: number } | undefined;

export function watchTaps() {
  const note = ({ target }: Event) => {
    const control = (target as Element).closest(".stepper, .choice, .check, .actions");
    tapped = control ? { control, top: control.getBoundingClientRect().top } : undefined;
  };
  addEventListener("click", note, { capture: true });
}

/** After the page is drawn. A new screen starts at its top instead, unless it is one of a row of choices. */
export function steady(isNewScreen: boolean) {
  const stays = tapped?.control.isConnected && (!isNewScreen || tapped.control.matches(".choice"));
  if (tapped && stays) scrollBy(0, tapped.control.getBoundingClientRect().top - tapped.top);
  else if (isNewScreen) scrollTo(0, 0);
  tapped = undefined;
}

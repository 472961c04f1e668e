// A drag of the brush over cells. It is one change, made when the finger lifts.
import { useRef, useState } from "preact/hooks";

const samplePixels = 4; // a quick drag reports few points

function spotAt(x: number, y: number): number {
  return Number(document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-spot]")?.dataset.spot ?? NaN);
}

/** The cells so far, and the handlers for the element that holds them. */
export function useStroke(canPaint: (cell: number) => boolean, paint: ((cells: number[]) => void) | undefined) {
  const [cells, setCells] = useState<ReadonlySet<number>>(new Set());
  const drag = useRef<{ pointer: number; x: number; y: number; cells: Set<number> } | undefined>(undefined);

  const extend = ({ pointerId, clientX, clientY }: PointerEvent) => {
    const last = drag.current;
    if (last?.pointer !== pointerId) return;
    const samples = Math.max(1, Math.ceil(Math.hypot(clientX - last.x, clientY - last.y) / samplePixels));
    const before = last.cells.size;
    for (let sample = 1; sample <= samples; sample++) {
      const part = sample / samples;
      const cell = spotAt(last.x + part * (clientX - last.x), last.y + part * (clientY - last.y));
      if (canPaint(cell)) last.cells.add(cell);
    }
    Object.assign(last, { x: clientX, y: clientY });
    if (last.cells.size > before) setCells(new Set(last.cells));
  };
  const onPointerDown = (event: PointerEvent) => {
    const { pointerId, clientX, clientY, button, currentTarget } = event;
    if (button !== 0 || drag.current || !canPaint(spotAt(clientX, clientY))) return;
    (currentTarget as Element).setPointerCapture(pointerId);
    drag.current = { pointer: pointerId, x: clientX, y: clientY, cells: new Set() };
    extend(event);
  };
  const end = ({ pointerId, type }: PointerEvent) => {
    if (drag.current?.pointer !== pointerId) return;
    if (type === "pointerup") paint?.([...drag.current.cells]);
    drag.current = undefined;
    setCells(new Set());
  };
  return [cells, paint && { onPointerDown, onPointerMove: extend, onPointerUp: end, onPointerCancel: end }] as const;
}

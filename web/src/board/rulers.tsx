import type { Scene } from "./scene";

const mostNumbers = 20;

/** The numbers of the rows and columns, as the answer names them. */
export function Rulers({ scene, zoomed }: { scene: Scene; zoomed: boolean }) {
  const { lines, places, points, width, height } = scene;
  const every = zoomed ? 1 : [1, 5, 10].find((step) => Math.max(width, height) <= step * mostNumbers);
  return (
    <>
      {lines.map((line) => {
        const [count, across] = line === "row" ? ([0, 1] as const) : ([1, 0] as const);
        const positions = new Map(places.map((place, cell) => [place[count] + 1, points[cell]?.[across]]));
        return (
          <div key={line} class={`ruler of-${line}s`} aria-hidden="true">
            {[...positions]
              .filter(([number]) => number % (every ?? 10) === 0)
              .map(([number, at]) => (
                <span key={number} style={{ "--at": at }}>
                  {number}
                </span>
              ))}
          </div>
        );
      })}
    </>
  );
}

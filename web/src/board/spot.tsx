import { Component } from "preact";
import { Art } from "./art";
import type { Face } from "./faces";
import type { Mark } from "./marks";

export interface SpotProps {
  index: number;
  x: number;
  y: number;
  name: string;
  kind: "cell" | "switch" | "hole" | "any";
  face: Face | undefined;
  label?: string | undefined;
  mark: Mark | undefined;
  locked?: boolean;
  /** Whether a picture behind it shows its face. */
  pictured?: boolean;
  tabStop: boolean;
  inert: boolean;
}

/** One cell or switch. A board may have thousands, so only those that change are drawn again. */
export class Spot extends Component<SpotProps> {
  override shouldComponentUpdate(next: SpotProps) {
    return JSON.stringify(next) !== JSON.stringify(this.props);
  }

  render({ index, x, y, name, kind, face, label, mark, locked, pictured, tabStop, inert }: SpotProps) {
    const drawn = kind === "any" ? { name: "", colour: "", text: "?" } : face;
    return (
      <button
        type="button"
        class={["spot", kind, face?.lamp && "lamp", face?.dark && "dark", pictured && "pictured"]
          .filter(Boolean)
          .join(" ")}
        style={{ "--x": x, "--y": y, "--face": face?.colour }}
        data-spot={index}
        data-mark={mark?.kind}
        tabIndex={tabStop ? 0 : -1}
        aria-label={[name, locked && "locked", mark?.said].filter(Boolean).join("; ")}
        aria-disabled={inert || undefined}
      >
        {drawn && (drawn.text ?? drawn.angle) !== undefined && (
          <svg class="art" viewBox="-.5 -.5 1 1" aria-hidden="true">
            <Art face={drawn} />
          </svg>
        )}
        {locked && <span class="padlock" />}
        {label && <span class="label">{label}</span>}
        {mark?.badge && <span class="badge">{mark.badge}</span>}
      </button>
    );
  }
}

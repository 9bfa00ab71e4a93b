// matplotlib's animations as HTML. player.ts plays them.

import { html, type Markup } from "../results/markup";
import { IMAGES, type Surroundings } from "./surroundings";

export const ANIMATION = "application/vnd.theorylab.animation+json";

/** pycore/cells/scripted.py makes this. Each frame has its content under its media type. */
export type Animation = { loops: boolean } & (
  | { frames: Record<string, string>[]; interval: number }
  | { video: string; width: number; height: number }
);

export function animationView(animation: Animation, around: Surroundings): Markup {
  const { say } = around;
  const frame = (forms: Record<string, string>, n: number) => {
    const [type = "", content = ""] = Object.entries(forms)[0] ?? [];
    if (!IMAGES.includes(type)) throw new Error(`a frame is of the type ${type}`);
    // The hidden frames are not loaded until the animation comes into view.
    return around.image(
      type,
      content,
      n ? { alt: "", loading: "lazy" } : { alt: say("animation") },
    );
  };
  const pictures =
    "frames" in animation
      ? html`<div class="frames" data-interval="${animation.interval}">${animation.frames.map(frame)}</div>`
      : html`<video controls muted playsinline aria-label="${say("animation")}"
          width="${animation.width}" height="${animation.height}"
          src="data:video/mp4;base64,${animation.video}"></video>`;
  return html`<tl-animation${animation.loops && html` data-loops`}>${pictures}
    <div class="player-bar needs-script">
      <button type="button" class="player-button" aria-label="${say("play")}" aria-pressed="false"></button>
      <input type="range" value="0" autocomplete="off" aria-label="${say("position")}"
        max="${"frames" in animation ? animation.frames.length - 1 : 1}"
        step="${"frames" in animation ? 1 : 0.01}">
    </div>
  </tl-animation>`;
}

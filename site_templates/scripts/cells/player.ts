// Plays the frames or the video that animation.ts lays out.

import { all, one } from "../page/dom";
import { inView } from "./in-view";

const SHORTEST_INTERVAL = 1000 / 60;

export class Player extends HTMLElement {
  private timer?: number;
  private isInView = false;
  /** Whether it plays when in view. Under reduced motion, it waits for the reader. */
  private isOn = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  private source = "";

  connectedCallback(): void {
    this.source = this.innerHTML;
    this.onclick = ({ target }) => target instanceof HTMLButtonElement && this.play(!this.isOn);
    this.oninput = () => {
      this.play(false);
      this.show(this.scrubber.valueAsNumber);
    };
    this.video?.removeAttribute("controls");
    inView.observe(this);
  }

  disconnectedCallback(): void {
    this.seen(false);
    inView.unobserve(this);
  }

  redrawAs(fresh: HTMLElement): void {
    const loops = this.toggleAttribute("data-loops", fresh.hasAttribute("data-loops"));
    if (this.video) this.video.loop = loops;
    if (fresh.innerHTML === this.source) return;
    this.source = fresh.innerHTML;
    this.replaceChildren(...fresh.childNodes);
    this.video?.removeAttribute("controls");
    this.seen(this.isInView);
  }

  seen(isInView: boolean): void {
    this.isInView = isInView;
    if (isInView) for (const frame of this.frames) frame.loading = "eager";
    this.play(this.isOn);
  }

  private get scrubber(): HTMLInputElement {
    return one(this, "input");
  }

  private get frames(): HTMLImageElement[] {
    return all(this, ".frames > img");
  }

  private get video(): HTMLVideoElement | null {
    return this.querySelector("video");
  }

  private play(isOn: boolean): void {
    const { video, scrubber } = this;
    const plays = isOn && this.isInView;
    if (isOn && !this.isOn && scrubber.value === scrubber.max) this.show(0);
    this.isOn = isOn;
    one(this, "button").ariaPressed = String(isOn);
    clearInterval(this.timer);
    if (video) {
      video.loop = this.hasAttribute("data-loops");
      video.onended = () => this.play(false);
      video.ontimeupdate = () => {
        if (!video.paused || video.ended)
          scrubber.valueAsNumber = video.currentTime / video.duration;
      };
      // Playing also fails if it is paused before it starts, which needs no answer.
      if (plays) video.play().catch(({ name }) => name === "AbortError" || this.play(false));
      else video.pause();
    } else if (plays) {
      const interval = Number(one(this, ".frames").dataset.interval);
      this.timer = window.setInterval(() => this.step(), Math.max(interval, SHORTEST_INTERVAL));
    }
  }

  private step(): void {
    const { frames } = this;
    const next = (this.scrubber.valueAsNumber + 1) % frames.length;
    if (next === 0 && !this.hasAttribute("data-loops")) this.play(false);
    else if (frames[next]?.complete) this.show(next);
  }

  /** `position` is a frame's number, or the part of a video that has passed. */
  private show(position: number): void {
    const { video } = this;
    this.scrubber.valueAsNumber = position;
    if (video?.duration) video.currentTime = position * video.duration;
    for (const [n, frame] of this.frames.entries())
      frame.classList.toggle("is-shown", n === position);
  }
}

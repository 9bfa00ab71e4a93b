// Runs after drawing.js: times a dragged point from the pointer's move to the picture.

let movedAt, repliedAt;
addEventListener("pointermove", () => (movedAt = performance.now()), { capture: true });
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", (event) => (repliedAt = event.timeStamp));
  }
};

/** Call before the move, and await `window.dragged` after it. */
window.watchDrag = () => {
  const form = document.querySelector("form[data-experiment]");
  window.dragged = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (form.dataset.state === "ready") resolve(observer.disconnect());
    });
    observer.observe(form, { attributeFilter: ["data-state"] });
  }).then(async () => {
    const drawn = await untilPainted(repliedAt);
    return { drawn, whole: drawn + repliedAt - movedAt };
  });
};

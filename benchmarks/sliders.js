// Moves every slider of a page twice, and runs the rest of its cells. Gives null until it is done.
(() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const pause = () => new Promise((go) => setTimeout(go, 100));

  async function whole() {
    const runAll = document.querySelector("[data-action=run-all]");
    if (!runAll) return { offered: false };
    let unanswered = 0;
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message.call && !unanswered++) {
        this.onReply ??= ({ data }) => {
          if (data.reply && "raised" in data.reply) unanswered--;
        };
        this.addEventListener("message", this.onReply);
      }
      post.call(this, message);
    };
    async function settled() {
      const isBusy = () => unanswered || document.querySelector("[data-state=waiting], [data-state=running]");
      for (let calm = 0; calm < 3; calm = isBusy() ? 0 : calm + 1) await pause();
    }
    const pictures = () => all(document, ".widget-output").map((x) => x.innerHTML).join();
    const errors = () => all(document, ".output-error").map((x) => x.textContent.split("\n").at(-1));
    const report = { offered: true, moved: 0, still: [], errors: [] };
    for (const slider of all(document, "[data-cell] .widget-slider [type=range]")) {
      const [first, seen] = [slider.value, []];
      for (const part of [0.3, 0.7]) {
        slider.value = Number(slider.min) + part * (slider.max - slider.min);
        for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
        const buttons = all(slider.closest("[data-cell]"), "[data-kind=button]");
        buttons.find((x) => x.textContent === "Run Interact")?.click();
        await settled();
        seen.push(pictures());
        report.errors.push(...errors());
      }
      if (seen[0] !== seen[1]) report.moved++;
      else report.still.push(`${slider.closest("label").textContent} from ${first}`);
    }
    // The sliders have run the cells up to the last of them, so the last cell runs the rest.
    all(document, "[data-cell] [data-action=run]").at(-1).click();
    await settled();
    const failed = all(document, "[data-state=error] .cell-status").map((x) => x.textContent);
    report.errors = [...new Set([...report.errors, ...errors(), ...failed])].filter(Boolean);
    return report;
  }

  window.trial ??= whole().then((report) => {
    window.report = report;
  });
  return window.report ?? null;
})()

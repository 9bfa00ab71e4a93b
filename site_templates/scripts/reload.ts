// Added to pages by `theorylab serve`: shows that a build is under way, and reloads after it.

const build = document.currentScript?.dataset.build;
const notices = document.querySelector("theorylab-preview");
let state = build;
let watching = false;

// Polls only while the tab is visible: a browser allows six connections per host across all tabs.
async function watch(): Promise<void> {
  if (watching) return;
  watching = true;
  while (!document.hidden) {
    try {
      state = await (await fetch(`/_next-build/${state}`)).text();
      const [latest, building] = state.split("/");
      if (latest !== build) return location.reload();
      notices?.toggleAttribute("building", Boolean(building));
    } catch {
      notices?.removeAttribute("building");
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
  watching = false;
}

document.addEventListener("visibilitychange", watch);
void watch();

export {};

// Runs in progress.html, the frame that keeps progress for pages opened from a folder.

import { writeAndRead } from "./progress/storage";

// Over HTTP the frame does nothing: pages use their own storage, and other sites must not read it.
if (location.protocol === "file:" && parent !== window) {
  addEventListener("message", ({ source, data, ports }) => {
    if (source === parent) ports[0]?.postMessage(writeAndRead(data));
  });
  addEventListener("storage", () => parent.postMessage("changed", "*"));
}

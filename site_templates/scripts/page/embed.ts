// An embedded page stays a plain link until the reader clicks it, and then becomes an iframe.

import { create } from "./dom";

export function setUpEmbed(link: HTMLAnchorElement): void {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const frame = create("iframe", { src: link.href, title: link.dataset.embed ?? "" });
    frame.sandbox.add("allow-scripts", "allow-forms", "allow-popups");
    // Players need their own storage, but a same-origin frame with this flag could script the page.
    if (link.origin !== location.origin) frame.sandbox.add("allow-same-origin");
    frame.allow = "fullscreen; picture-in-picture; encrypted-media";
    link.replaceWith(frame);
    frame.focus();
  };
}

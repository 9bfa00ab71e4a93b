// An embedded page stays a plain link until the reader clicks it, and then becomes an iframe.

export function setUpEmbed(link: HTMLAnchorElement): void {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const frame = document.createElement("iframe");
    frame.sandbox.add("allow-scripts", "allow-forms", "allow-popups");
    // Players need their own storage, but a same-origin frame with this flag could script the page.
    if (link.origin !== location.origin) frame.sandbox.add("allow-same-origin");
    frame.allow = "fullscreen; picture-in-picture; encrypted-media";
    frame.title = link.dataset.embed ?? "";
    frame.src = link.href;
    link.replaceWith(frame);
    frame.focus();
  };
}

// An SVG runs its scripts if the reader opens the image in its own tab. The build's sanitizer is
// not available here, so the SVG is wrapped in an <image> of another SVG. There the browser blocks
// all scripts and requests, so no allowlist is needed.

import { attempt } from "../page/attempt";
import { html } from "../results/markup";

const IS_DOCUMENT = /^[^,]*(?:xml|html|xsl)/i;

/** Wraps a data: URL that holds a document, such as an SVG. Other URLs are returned unchanged. */
export function sealed(address: string): string {
  // Browsers ignore tabs and line breaks in a URL.
  if (!IS_DOCUMENT.test(address.replace(/\s/g, ""))) return address;
  const frame = html`<svg xmlns="http://www.w3.org/2000/svg"${size(textAt(address))}><image
    width="100%" height="100%" preserveAspectRatio="none" pointer-events="none"
    href="${address}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(frame.source)}`;
}

/** The attributes that give the wrapper the drawing's size and aspect ratio. */
function size(drawing: string) {
  const root = /<(?:\w+:)?svg\s[^<>]*/.exec(drawing)?.[0] ?? "";
  const [width, height, box] = ["width", "height", "viewBox"].map(
    (name) => new RegExp(`\\s${name}\\s*=\\s*(["'])(.*?)\\1`, "s").exec(root)?.[2],
  );
  const [, , across, down] = box?.trim().split(/[\s,]+/) ?? [];
  const isFixed = width && height && !`${width}${height}`.includes("%");
  return [
    width && html` width="${width}"`,
    height && html` height="${height}"`,
    down && !isFixed && html` viewBox="0 0 ${across} ${down}"`,
  ];
}

/** Decodes a data: URL. Only ASCII comes out right, which is enough to read the size. */
function textAt(address: string): string {
  const text = address.replace(/%([0-7][\da-f])/gi, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  return attempt(() => atob(/^[^,]*base64,([^#]*)/i.exec(text)?.[1] ?? "") || text) ?? "";
}

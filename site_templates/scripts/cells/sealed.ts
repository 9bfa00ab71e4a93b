// A reader can open an image by itself, and an SVG then runs its scripts. Where the build's
// cleaner is out of reach, a drawing goes inside an <image> of another. There the browser itself
// lets it run nothing and ask for nothing, so this needs no list of what is safe.

import { html } from "../results/markup";

const IS_DOCUMENT = /^[^,]*(?:xml|html|xsl)/i;

/** For a data: address. Any but a document's is returned as it is. */
export function sealed(address: string): string {
  // Browsers pass over tabs and line breaks in an address.
  if (!IS_DOCUMENT.test(address.replace(/\s/g, ""))) return address;
  const frame = html`<svg xmlns="http://www.w3.org/2000/svg"${size(textAt(address))}><image
    width="100%" height="100%" preserveAspectRatio="none" pointer-events="none"
    href="${address}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(frame.source)}`;
}

/** The attributes that give the frame the drawing's own size and proportions. */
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

/** Right for ASCII, which is all that a size is written in. */
function textAt(address: string): string {
  const text = address.replace(/%([0-7][\da-f])/gi, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  try {
    return atob(/^[^,]*base64,([^#]*)/i.exec(text)?.[1] ?? "") || text;
  } catch {
    return "";
  }
}

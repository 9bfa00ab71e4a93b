import type { DownloadData } from "../../messages";
import { nameLabel, shown } from "../context";
import type { Kind } from "../kind";
import { html } from "../markup";

/** A link that holds its file in a data: URL, with a MIME type that forces a download. */
export const download: Kind<DownloadData> = {
  draw({ name, fileName, content }, context) {
    const address = `data:application/octet-stream,${encodeURIComponent(content)}`;
    return html`<p class="result-download" data-part="${name}">
      <a download="${fileName}" href="${address}">
        ${shown(nameLabel(name, context))} <small>${fileName}</small>
      </a>
    </p>`;
  },
  csv: () => [],
};

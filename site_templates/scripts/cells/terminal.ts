// Text as a terminal would show it: in colours, and with progress bars that overwrite their line.

import Anser from "anser";
import { html, type Markup } from "../results/markup";

const TONES: Record<string, string> = {
  red: "red",
  green: "green",
  yellow: "orange",
  blue: "blue",
  magenta: "purple",
  cyan: "teal",
};

export function terminal(text: string): Markup {
  const runs = Anser.ansiToJson(overwritten(text), { use_classes: true, remove_empty: true });
  return html`${runs.map(({ content, fg, decorations }) => {
    // Uses the theme's colours, since a terminal's are unreadable on a light or a dark background.
    const tone = TONES[fg?.split("-").at(-1) ?? ""];
    const coloured = tone ? html`<span class="${tone}">${content}</span>` : content;
    return decorations.includes("bold") ? html`<b>${coloured}</b>` : coloured;
  })}`;
}

const LINE_UP = "\x1b[A";

function overwritten(text: string): string {
  if (!/[\r\b]/.test(text)) return text;
  const lines: string[][] = [[]];
  let [row, column] = [0, 0];
  // Nested progress bars move the cursor up a line. Other cursor escapes are not interpreted.
  for (const character of text.replaceAll(LINE_UP, "\v")) {
    const line = lines[row] ?? [];
    lines[row] = line;
    if (character === "\n") [row, column] = [row + 1, 0];
    else if (character === "\v") row = Math.max(0, row - 1);
    else if (character === "\b") column -= line.splice(column - 1, column && 1).length;
    else if (character === "\r") column = 0;
    else {
      // Clears the line first, since overwriting could leave half of a colour escape behind.
      if (column === 0 && line.includes("\x1b")) line.length = 0;
      line[column++] = character;
    }
  }
  return Array.from(lines, (line) => line?.join("") ?? "")
    .join("\n")
    .trimEnd();
}

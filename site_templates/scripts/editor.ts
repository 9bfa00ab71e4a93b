// The code editor, loaded on first use.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { provide } from "./page/scripts";

// These are Pygments' classes, so that code keeps its colours when the editor opens.
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "code-k" },
  { tag: tags.string, class: "code-s" },
  { tag: tags.number, class: "code-m" },
  { tag: tags.comment, class: "code-c" },
  { tag: [tags.definition(tags.className), tags.meta], class: "code-nc" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "code-nf" },
]);

export type Point = { x: number; y: number };

type Options = {
  code: string;
  label: string;
  /** The id of the element that explains the keys. */
  help: string;
  onChange(code: string): void;
  onRun(): void;
};

class Editor {
  private view: EditorView;

  /** Replaces the `listing` element with an editor. */
  constructor(listing: Element, { code, label, help, onChange, onRun }: Options) {
    const run = () => {
      onRun();
      return true;
    };
    this.view = new EditorView({
      doc: code,
      extensions: [
        keymap.of([
          { key: "Shift-Enter", run },
          { key: "Mod-Enter", run },
          ...defaultKeymap,
          ...historyKeymap,
          // After Escape, CodeMirror lets Tab move the focus instead of indenting.
          indentWithTab,
        ]),
        pythonLanguage,
        history(),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(COLOURS),
        EditorView.contentAttributes.of({
          "aria-label": label,
          "aria-describedby": help,
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) onChange(state.doc.toString());
        }),
      ],
    });
    listing.replaceWith(this.view.dom);
  }

  /** Replaces all the code, as one change that the reader can undo. */
  replace(code: string): void {
    const { state } = this.view;
    if (code !== state.doc.toString()) {
      this.view.dispatch({ changes: { from: 0, to: state.doc.length, insert: code } });
    }
  }

  focus(near?: Point): void {
    const anchor = near && this.view.posAtCoords(near, false);
    if (anchor !== undefined) this.view.dispatch({ selection: { anchor } });
    this.view.focus();
  }
}

export type { Editor };
export type EditorClass = typeof Editor;
provide(Editor);

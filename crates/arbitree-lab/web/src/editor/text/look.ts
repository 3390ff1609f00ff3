// How a brain's text looks. The colours are in text.css, so that they follow the theme.

import "./text.css";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** Marks the text of the selected part. */
export const markPart = StateEffect.define<{ from: number; to: number } | null>();

const partMark = Decoration.mark({ class: "cm-part" });

const marked = StateField.define({
  create: () => Decoration.none,
  update(marks, transaction) {
    const effect = transaction.effects.find((effect) => effect.is(markPart));
    if (!effect) return marks.map(transaction.changes);
    return effect.value ? Decoration.set(partMark.range(effect.value.from, effect.value.to)) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** JSON with comments, in which keys look unlike other strings. */
const language = StreamLanguage.define({
  ...json,
  token(stream, state) {
    const style = json.token(stream, state);
    return style?.includes("string") && stream.match(/^\s*:/, false) ? "propertyName" : style;
  },
});

export const look: Extension = [lineNumbers(), language, syntaxHighlighting(classHighlighter), marked];

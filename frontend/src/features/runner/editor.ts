import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import {
  bracketMatching,
  foldGutter,
  foldKeymap,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { Shell } from "@/backend";

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--ok)" },
  { tag: tags.number, color: "var(--warning)" },
  { tag: [tags.bool, tags.null], color: "var(--danger)" },
  { tag: [tags.brace, tags.squareBracket, tags.separator], color: "var(--muted)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--small)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": {
    padding: "6px 0",
    caretColor: "var(--text)",
    WebkitUserSelect: "text",
    userSelect: "text",
    cursor: "text",
  },
  ".cm-line": { padding: "0 8px 0 2px" },
  ".cm-gutters": { border: "none", background: "none", color: "var(--muted)" },
  ".cm-foldGutter .cm-gutterElement": { width: "20px", textAlign: "center", cursor: "default" },
  ".cm-foldPlaceholder": { padding: "0 5px", border: "none", background: "var(--line)", color: "var(--text)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--line-strong)" },
});

// The workbench keeps Ctrl+Enter for running the tool, and Esc for backing out.
const keys = defaultKeymap.filter(({ key }) => key !== "Mod-Enter" && key !== "Escape");

/** Marks a change that the user did not type. */
const fromOutside = Annotation.define<boolean>();

/** The content security policy lets in the editor's styles only with this. */
const nonce = await Shell.StyleNonce();

/** Shows JSON with colours and folds. Without onchange it can be read, selected and folded, but not edited. */
export function openEditor(parent: HTMLElement, label: string, onchange?: (text: string) => void): EditorView {
  const extensions = [
    EditorView.cspNonce.of(nonce),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.lineWrapping,
    EditorState.readOnly.of(!onchange),
    theme,
    json(),
    syntaxHighlighting(colours),
    foldGutter({ openText: "▾", closedText: "▸" }),
    bracketMatching(),
    indentOnInput(),
    history(),
    keymap.of([...foldKeymap, ...historyKeymap, ...keys]),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      const isTyped = docChanged && !transactions.some((transaction) => transaction.annotation(fromOutside));
      if (isTyped) onchange?.(state.doc.toString());
    }),
  ];
  return new EditorView({ parent, extensions });
}

export function showText(editor: EditorView, text: string): void {
  if (editor.state.doc.toString() === text) return;
  editor.dispatch({
    changes: { from: 0, to: editor.state.doc.length, insert: text },
    annotations: fromOutside.of(true),
  });
}

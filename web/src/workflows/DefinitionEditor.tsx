import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useEffectEvent, useImperativeHandle, useRef, type Ref } from "react";
import type { ProblemFragment } from "../api/generated";
import { nameOf, unseen } from "../content/hidden";

export interface EditorHandle {
  showProblem: (problem: ProblemFragment) => void;
  showStep: (stepId: string) => void;
}

interface Props {
  ref: Ref<EditorHandle>;
  text: string;
  /** Undefined while the text has changed since its last check. The old marks then move with the text. */
  problems?: ProblemFragment[];
  /** Absent for those who may only read. */
  onChange?: (text: string) => void;
  onSave: () => void;
}

/** Marks a change that came from `text` rather than from the keyboard. */
const fromProps = Annotation.define<boolean>();

/** CodeMirror asks about one character at a time, so the joiners and selectors that emoji and words use are left alone. */
const hiddenCharacters = highlightSpecialChars({
  specialChars: new RegExp(String.raw`(?!\t|\u200c|\u200d|\ufe0e|\ufe0f)${unseen}`, "gu"),
  render: (code) =>
    Object.assign(document.createElement("mark"), {
      className: "hidden-character",
      textContent: nameOf(String.fromCodePoint(code)),
    }),
});

/** Left to itself, the browser would copy the selection's look into a style attribute, which the page's policy forbids. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, editor) {
    const { state } = editor;
    if (inputType !== "insertText" || data === null || state.selection.main.empty || state.readOnly) return false;
    editor.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

export function DefinitionEditor({ ref, text, problems, onChange, onSave }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const readOnly = !onChange;
  // The editor knows one kind of line end. A file keeps the kind that it came with.
  const changed = useEffectEvent((doc: Text) =>
    onChange?.(doc.sliceString(0, doc.length, text.includes("\r\n") ? "\r\n" : "\n")),
  );
  const save = useEffectEvent(onSave);
  const initial = useEffectEvent(() => text);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: initial(),
      extensions: [
        EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? ""),
        EditorView.contentAttributes.of({ "aria-label": "Definition", tabindex: "0" }),
        EditorState.readOnly.of(readOnly),
        EditorView.lineWrapping,
        lineNumbers(),
        lintGutter(),
        highlightActiveLineGutter(),
        hiddenCharacters,
        typeOverSelection,
        history(),
        yaml(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        keymap.of([
          {
            key: "Mod-s",
            run: () => {
              save();
              return true;
            },
          },
          ...defaultKeymap,
          ...historyKeymap,
          ...searchKeymap,
        ]),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((transaction) => transaction.annotation(fromProps))) changed(state.doc);
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [readOnly]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.eq(editor.state.toText(text))) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      annotations: fromProps.of(true),
    });
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !problems) return;
    const diagnostics = problems.map((problem) => ({
      ...rangeOf(problem, editor.state.doc),
      severity: problem.severity === "ERROR" ? ("error" as const) : ("warning" as const),
      message: problem.message,
    }));
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [problems]);

  useImperativeHandle(ref, () => {
    const show = (find: (doc: Text) => number) => {
      const editor = view.current;
      if (!editor) return;
      editor.dispatch({ selection: { anchor: Math.max(0, find(editor.state.doc)) }, scrollIntoView: true });
      editor.focus();
    };
    return {
      showProblem: (problem) => show((doc) => rangeOf(problem, doc).from),
      showStep: (stepId) => {
        const declaration = new RegExp(
          `step[_-]?id["']?\\s*:\\s*["']?${stepId.replaceAll(".", "\\.")}(?![\\w.-])`,
          "i",
        );
        show((doc) => doc.toString().search(declaration));
      },
    };
  });

  return <div ref={parent} className="editor" />;
}

/** The word at a problem's position. The server counts columns in characters, and the editor in UTF-16 units. */
function rangeOf(problem: ProblemFragment, doc: Text): { from: number; to: number } {
  const line = doc.line(Math.max(1, Math.min(problem.line ?? 1, doc.lines)));
  const offset = Array.from(line.text)
    .slice(0, Math.max(0, (problem.column ?? 1) - 1))
    .join("").length;
  const word = /^\s*(?:"[^"]*"|[^\s:,\]}]+|.?)/.exec(line.text.slice(offset))?.[0] ?? "";
  return { from: line.from + offset, to: line.from + offset + word.length };
}

import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, type Language } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { Annotation, type Text } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { useEffect, useRef } from 'react';
import type { Problem } from '../../engine/engine';
import { clamp } from '../controls/drag';
import { highlighting } from './languages';

interface Props {
  label: string;
  language: Language;
  text: string;
  error: Problem | undefined;
  warnings: Problem[];
  jump: { line: number } | undefined;
  /** Must forget `jump`, which would otherwise take the focus again with the next pane. */
  onJumped: () => void;
  /** Must not depend on the other props: the first one given is kept. */
  onChange: (text: string) => void;
}

/** Marks a change that came from a control or from undo, which must not be reported back. */
const fromOutside = Annotation.define<boolean>();

/** The one span that differs, so that the cursor and the scroll position survive. */
function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) {
    ++start;
  }
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) {
    ++tail;
  }
  return { from: start, to: before.length - tail, insert: after.slice(start, after.length - tail) };
}

const lineOf = (doc: Text, line: number) => doc.line(clamp(line, 1, doc.lines));

/** It has no history of its own: typing and controls share the editor's. */
export function CodeEditor(props: Props) {
  const { label, language, text, error, warnings, jump, onJumped, onChange } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useEffect(() => {
    const created = new EditorView({
      parent: host.current ?? undefined,
      doc: text,
      extensions: [
        lintGutter(),
        lineNumbers(),
        drawSelection(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        bracketMatching(),
        search({ top: true }),
        keymap.of([...defaultKeymap, ...searchKeymap, indentWithTab]),
        language,
        highlighting,
        EditorView.lineWrapping,
        EditorView.darkTheme.of(true),
        EditorView.contentAttributes.of({ 'aria-label': label }),
        // Dropped files are opened, not pasted.
        EditorView.domEventHandlers({
          drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0,
        }),
        EditorView.updateListener.of((update) => {
          if (
            update.docChanged &&
            !update.transactions.some((transaction) => transaction.annotation(fromOutside))
          ) {
            onChange(update.state.doc.toString());
          }
        }),
      ],
    });
    view.current = created;
    return () => created.destroy();
  }, []);

  useEffect(() => {
    const shown = view.current?.state.doc.toString();
    if (shown !== undefined && shown !== text) {
      const changes = difference(shown, text);
      view.current?.dispatch({
        changes,
        annotations: fromOutside.of(true),
        effects: EditorView.scrollIntoView(changes.from),
      });
    }
  }, [text]);

  useEffect(() => {
    const state = view.current?.state;
    if (state) {
      const mark = (problem: Problem): Diagnostic => {
        const { from, to } = lineOf(state.doc, problem.line);
        return {
          from,
          to,
          severity: problem === error ? 'error' : 'warning',
          message: problem.message,
        };
      };
      view.current?.dispatch(setDiagnostics(state, (error ? [error] : warnings).map(mark)));
    }
  }, [error, warnings]);

  useEffect(() => {
    if (jump && view.current) {
      view.current.dispatch({
        selection: { anchor: lineOf(view.current.state.doc, jump.line).to },
        scrollIntoView: true,
      });
      view.current.focus();
      onJumped();
    }
  }, [jump]);

  return <div ref={host} className="code-editor" />;
}

import {
  HighlightStyle,
  StreamLanguage,
  type StreamParser,
  syntaxHighlighting,
} from '@codemirror/language';
import { shader } from '@codemirror/legacy-modes/mode/clike';
import { toml } from '@codemirror/legacy-modes/mode/toml';
import { tags } from '@lezer/highlight';

export const materialLanguage = StreamLanguage.define({
  ...toml,
  token(stream, state) {
    // The stock mode takes only the first key of a line for one, and knows no inline tables.
    if (
      stream.match(/^[\w.-]+(?=\s*=)/, false) &&
      !/^\s*$/.test(stream.string.slice(0, stream.pos)) &&
      !(state as { inString: boolean }).inString
    ) {
      stream.match(/^[\w.-]+/);
      return 'property';
    }
    return toml.token(stream, state);
  },
});

interface EffectState {
  inDeclaration: boolean;
  glsl: unknown;
}

/** An effect file is GLSL whose first comment holds TOML. */
const effectParser: StreamParser<EffectState> = {
  startState: (indent) => ({ inDeclaration: false, glsl: shader.startState?.(indent) }),
  copyState: (state) => ({ ...state, glsl: { ...(state.glsl as object) } }),
  token(stream, state) {
    if (stream.match(state.inDeclaration ? '*/' : '/* actorfx')) {
      state.inDeclaration = !state.inDeclaration;
      return 'comment';
    }
    if (!state.inDeclaration) {
      return stream.match(/^fx_\w+/) ? 'builtin' : shader.token(stream, state.glsl);
    }
    const found = declarationTokens.find(([pattern]) => stream.match(pattern));
    if (!found) {
      stream.next();
    }
    return found?.[1] ?? null;
  },
  languageData: { commentTokens: { line: '//' } },
};

const declarationTokens: [RegExp, string][] = [
  [/^#.*/, 'comment'],
  [/^("(\\.|[^"])*"|'[^']*')/, 'string'],
  [/^[\w.-]+(?=\s*=)/, 'property'],
  [/^(\[+[a-z]+\]+|true|false)/, 'atom'],
  [/^-?[\d.]+/, 'number'],
];

export const effectLanguage = StreamLanguage.define(effectParser);

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: 'var(--faint)' },
    { tag: tags.string, color: '#a5d68a' },
    { tag: tags.number, color: '#7cc7ff' },
    { tag: [tags.atom, tags.keyword, tags.meta], color: 'var(--accent-text)' },
    { tag: [tags.typeName, tags.standard(tags.variableName)], color: '#c9a7ff' },
    { tag: tags.propertyName, color: 'var(--text)' },
  ]),
);

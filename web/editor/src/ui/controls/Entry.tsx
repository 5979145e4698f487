import { useEffect, useRef } from 'react';
import { notify } from '../../state/notices';
import { t } from '../../words';

interface Props {
  label: string;
  value: string;
  className?: string;
  inputMode?: 'decimal';
  onCommit: (typed: string) => void;
  /** For the up and down arrows: 1 or -1, or ten times that with Shift. */
  onStep?: (steps: number) => void;
}

/** Says why what was typed is not what a field now holds. */
export function explainEntry(title: string, detail: string): void {
  notify({ tone: 'warning', title, detail });
}

/** The field that holds text which is not yet committed, with the function that commits it. */
let draft: (() => void) | undefined;
/** The field in which Enter made the last step, so that undo there undoes what is in sight. */
let lastEntered: Element | undefined;

export function commitDraft(): void {
  const commit = draft;
  draft = undefined;
  commit?.();
}

export const wasJustEntered = (field: Element) => field === lastEntered && !draft;

/**
 * The one field through which names, numbers and colours are typed. Its text is committed on Enter,
 * on leaving, and before a press elsewhere does anything: so it goes to the time and the key at
 * which it was typed. Escape puts the value back.
 */
export function Entry({ label, value, className = '', inputMode, onCommit, onStep }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const latest = useRef({ value, onCommit });
  const commit = useRef(() => {
    const field = input.current;
    if (field) {
      const typed = field.value.trim();
      field.value = latest.current.value;
      latest.current.onCommit(typed);
    }
  }).current;

  useEffect(() => {
    latest.current = { value, onCommit };
    if (input.current && draft !== commit && input.current.value !== value) {
      input.current.value = value;
      // Typing replaces the value, also one that changed as the focus paused the clip.
      if (input.current === document.activeElement) {
        input.current.select();
      }
    }
  });

  return (
    <input
      ref={input}
      className={`input ${className}`}
      aria-label={label}
      defaultValue={value}
      inputMode={inputMode}
      spellCheck={false}
      autoComplete="off"
      onInput={() => (draft = commit)}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onBlur={() => {
        lastEntered = undefined;
        commitDraft();
      }}
      onKeyDown={(event) => {
        const { key, currentTarget } = event;
        if (event.nativeEvent.isComposing) {
          return;
        }
        if (key === 'Escape' && draft) {
          draft = undefined;
          currentTarget.value = value;
          event.stopPropagation();
        } else if (key === 'Enter' && draft) {
          commitDraft();
          lastEntered = currentTarget;
        } else if (onStep && (key === 'ArrowUp' || key === 'ArrowDown')) {
          event.preventDefault();
          if (draft) {
            commitDraft();
          } else {
            onStep((key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 10 : 1));
          }
          lastEntered = currentTarget;
        }
      }}
    />
  );
}

/** A name, which cannot be empty. */
export function NameInput({ label, value, onCommit }: Pick<Props, 'label' | 'value' | 'onCommit'>) {
  const commit = (name: string) => {
    if (name === '') {
      explainEntry(t('A name cannot be empty'), t('It stays {value}.', { value }));
    } else if (name !== value) {
      onCommit(name);
    }
  };
  return <Entry label={label} value={value} onCommit={commit} />;
}

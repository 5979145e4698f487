import { chooseFiles } from '../files/open';
import { save } from '../files/save';
import { setMode } from '../state/actions';
import { configure, getState, redoStep, setState, undoStep } from '../state/store';
import { rewind, seek, stepBy, togglePlay } from '../state/transport';
import { mod, type Phrase } from '../words';
import { commitDraft, wasJustEntered } from './controls/Entry';
import { zoomIn, zoomOut, zoomTo, zoomToFit } from './viewport/camera';

interface Shortcut {
  label: Phrase;
  /** As shown. */
  keys: string;
  /** As `chordOf` spells them. */
  chords: string[];
  run: () => void;
}

const frameSeconds = 1 / 30;

const flip = (setting: 'loop' | 'codeOpen' | 'bystander') => () =>
  configure({ [setting]: !getState().settings[setting] });

export const shortcuts = {
  File: [
    { label: 'Open files', keys: `${mod}O`, chords: ['mod+o'], run: () => chooseFiles() },
    { label: 'Save', keys: `${mod}S`, chords: ['mod+s'], run: () => void save() },
    {
      label: 'Export a sprite sheet',
      keys: `${mod}E`,
      chords: ['mod+e'],
      run: () => setState({ dialog: 'sheet' }),
    },
    { label: 'Undo', keys: `${mod}Z`, chords: ['mod+z'], run: undoStep },
    { label: 'Redo', keys: `${mod}Shift+Z`, chords: ['mod+shift+z', 'mod+y'], run: redoStep },
    { label: 'This list', keys: '?', chords: ['?'], run: () => setState({ dialog: 'shortcuts' }) },
  ],
  Playback: [
    { label: 'Play or pause', keys: 'Space', chords: [' '], run: togglePlay },
    { label: 'Go to the start', keys: 'Home', chords: ['home'], run: rewind },
    { label: 'Go to the end', keys: 'End', chords: ['end'], run: () => seek(Infinity) },
    { label: 'A frame back', keys: ',', chords: [','], run: () => stepBy(-frameSeconds) },
    { label: 'A frame on', keys: '.', chords: ['.'], run: () => stepBy(frameSeconds) },
    { label: 'Loop', keys: 'L', chords: ['l'], run: flip('loop') },
  ],
  Preview: [
    { label: 'Sprite', keys: '1', chords: ['1'], run: () => setMode('sprite') },
    { label: '3D stage', keys: '2', chords: ['2'], run: () => setMode('stage') },
    { label: 'Crowd', keys: '3', chords: ['3'], run: () => setMode('crowd') },
    { label: 'Bystander', keys: 'B', chords: ['b'], run: flip('bystander') },
    { label: 'Code', keys: 'C', chords: ['c'], run: flip('codeOpen') },
  ],
  Zoom: [
    { label: 'Zoom in', keys: '+', chords: ['+', '='], run: zoomIn },
    { label: 'Zoom out', keys: '-', chords: ['-'], run: zoomOut },
    { label: 'Actual size', keys: '0', chords: ['0'], run: () => zoomTo(1) },
    { label: 'Fit', keys: 'F', chords: ['f'], run: zoomToFit },
  ],
} satisfies Partial<Record<Phrase, Shortcut[]>>;

function chordOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  return (ctrlKey || metaKey ? `mod+${shiftKey ? 'shift+' : ''}` : '') + key.toLowerCase();
}

/** Returns the function that stops listening. */
export function listenForShortcuts(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  // Space presses a control that was reached with Tab. After a click, it still plays and pauses.
  let isTabbing = false;

  const isForFocusedControl = (chord: string, focused: Element) => {
    const isField = focused.matches('input:not([type=range], [type=radio], [type=checkbox])');
    if (chord.startsWith('mod+')) {
      // In a field, undo is the field's own.
      return isField && /[zy]$/.test(chord) && !wasJustEntered(focused);
    }
    const isTyping = isField || focused.closest('[contenteditable], [role=menu], [role=dialog]');
    const isListKey = chord === 'home' || chord === 'end' || (isTabbing && chord !== '?');
    const takesKey =
      (isListKey && focused.closest('[role=listbox], [role=grid]')) ||
      (chord.length > 1 && isTabbing && focused.matches('[type=range]'));
    const takesSpace =
      chord === ' ' && isTabbing && focused.matches('button, input:not([type=range])');
    return Boolean(isTyping || takesKey || takesSpace);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    isTabbing ||= event.key === 'Tab';
    const chord = chordOf(event);
    const shortcut = Object.values<Shortcut[]>(shortcuts)
      .flat()
      .find(({ chords }) => chords.includes(chord));
    const focused = document.activeElement ?? document.body;
    if (shortcut && !event.altKey && !isForFocusedControl(chord, focused)) {
      event.preventDefault();
      event.stopPropagation();
      commitDraft();
      shortcut.run();
    }
  };

  const onPointerDown = ({ target }: PointerEvent) => {
    isTabbing = false;
    if (target !== document.activeElement) {
      commitDraft();
    }
  };

  addEventListener('pointerdown', onPointerDown, options);
  addEventListener('keydown', onKeyDown, options);
  return () => listening.abort();
}

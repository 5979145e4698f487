// The materials that come with the editor.

import { setValue } from '../document/toml-edit';
import { starterText } from '../files/starter';
import { engine } from './store';

export function setPixelArt(text: string, on: boolean): string {
  return setValue(text, ['pixel_art'], on || undefined);
}

/** Whether replacing the text would lose nothing that the user made. */
export function isUntouched(text: string): boolean {
  const sources = ['', starterText, ...engine.presets.map(({ source }) => source)];
  return (
    sources.includes(text) ||
    (text.includes('pixel_art') && sources.some((source) => setPixelArt(source, true) === text))
  );
}

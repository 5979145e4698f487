import { readFileSync } from 'node:fs';
import { Module } from '../../src/bridge/module';
import { clipsOf, type Merge } from '../src/document/material';
import { readOutline } from '../src/engine/outline';

// The editor's C++ reader, which needs no browser.

const module = await Module.instantiate(
  readFileSync(new URL('../../build/editor.wasm', import.meta.url)),
);

export const outline = (text: string) => readOutline(module, text);
export const merge: Merge = (text) => outline(text).merged ?? {};
export function clipsIn(text: string) {
  const { clips, merged } = outline(text);
  return clips && merged && clipsOf(clips, merged);
}
export const library = JSON.parse(module.call('library_describe').text());

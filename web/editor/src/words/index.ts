// The interface's words. Each is written in English where it is used, and looked up by that.

import { create } from 'zustand';
import { phrases } from './zh';
import { help, names } from './zh-library.json';

export const languages = { 'en-GB': 'English', 'zh-CN': '简体中文' };
export type Language = keyof typeof languages;
/** Only what has a translation can be shown, so the compiler finds one that is missing. */
export type Phrase = keyof typeof phrases;

const storageKey = 'actorfx-editor-2:language';

function firstLanguage(): Language {
  let wanted = navigator.language;
  try {
    wanted = localStorage.getItem(storageKey) ?? wanted;
  } catch {
    // Storage is turned off.
  }
  return wanted.startsWith('zh') ? 'zh-CN' : 'en-GB';
}

export const useLanguage = create<Language>(firstLanguage);

export function setLanguage(language: Language): void {
  useLanguage.setState(language, true);
  try {
    localStorage.setItem(storageKey, language);
  } catch {
    // The choice lasts until the page is closed.
  }
}

const isChinese = () => useLanguage.getState() === 'zh-CN';

/** The phrase in the user's language, with each `{name}` filled in. */
export function t(phrase: Phrase, values: Record<string, string | number> = {}): string {
  return (isChinese() ? phrases[phrase] : phrase).replace(/\{(\w+)\}/g, (_, name: string) =>
    String(values[name]),
  );
}

const inChinese = (table: Record<string, string>, key: string) =>
  isChinese() && Object.hasOwn(table, key) ? table[key] : undefined;

/** A name of the library's, such as `edge_width`, as "Edge width". A choice gives its `param`. */
export function titleOf(name: string, param = ''): string {
  return (
    inChinese(names, `${param} ${name}`) ??
    inChinese(names, name) ??
    name.replaceAll('_', ' ').replace(/^./, (letter) => letter.toUpperCase())
  );
}

/** The help of "preset NAME", of an effect's file, or of "FILE PARAMETER". A user's stays as it is. */
export function helpOf(topic: string, english: string): string {
  return inChinese(help, topic) ?? english;
}

export const listed = (items: Iterable<string>) => [...items].join(isChinese() ? '、' : ', ');

/** The modifier key of shortcuts, with what joins it to a letter. */
export const mod = /Mac|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl+';

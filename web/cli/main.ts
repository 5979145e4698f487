#!/usr/bin/env node
// `npx actorfx`: the command line, and a way to the editor.

import open from 'open';

import { runProgram } from './program.js';

const editorHelp = 'npx actorfx editor opens the editor in your browser.';

async function openEditor(): Promise<void> {
  const page = new URL('../editor/index.html', import.meta.url).href;
  console.log(`Opening the editor. If no browser shows it, go to:\n${page}`);
  (await open(page)).on('error', (error) => {
    console.error(`warning: No browser could be started: ${error.message}`);
  });
}

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  console.error('error: Standard output cannot be written. Free some space.');
  process.exitCode = 1;
});

const words = process.argv.slice(2);
const asksForHelp = words.includes('--help') || words.includes('-h');
if (words[0] !== 'editor') {
  process.exitCode = await runProgram(words);
  if (words.length === 0) console.error(editorHelp);
  if (words.length === 1 && asksForHelp) console.log(editorHelp);
} else if (asksForHelp) {
  console.log(editorHelp);
} else if (words.length > 1) {
  console.error('error: "editor" takes no arguments. Drop your files on its page.');
  process.exitCode = 2;
} else {
  await openEditor();
}

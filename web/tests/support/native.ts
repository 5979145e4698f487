import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll } from 'vitest';

import { root } from './browser';
import type { Picture } from './pictures';

/** Runs the command line, build/bin/actorfx unless ACTORFX names another, and gives its output. */
export function actorfx(...args: string[]): string {
  const program = process.env.ACTORFX ?? join(root, 'build/bin/actorfx');
  return execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' });
}

export function readPng(file: string | Uint8Array): Picture {
  const { width, height, data } = PNG.sync.read(
    typeof file === 'string' ? readFileSync(file) : Buffer.from(file),
  );
  return { width, height, data };
}

/** A new folder outside the repository, removed after the tests of the calling file. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'actorfx-'));
  afterAll(() => {
    rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}

// The columns that need a native context: draw.cpp draws them.

import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { program, Project } from '../../cocos/support/project.mjs';
import { figures, figuresOf, stage } from '../figures.mjs';

/** `renderer` is "native", "native-330", "native-no-pieces" or a dialect of the GLSL export. */
export function native(renderer) {
  return async (rows) => {
    const { folder } = new Project();
    const job = { stage, figures, rows, renderer, folder };
    writeFileSync(join(folder, 'job.json'), JSON.stringify(job));
    await promisify(execFile)(program('conformance-draw'), [join(folder, 'job.json')]);
    const read = (row, figure) => readFileSync(join(folder, `${row.name}-${figure.name}`));
    return rows.map((row) => figuresOf(row).map((figure) => read(row, figure)));
  };
}

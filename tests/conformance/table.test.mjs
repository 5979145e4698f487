// Runs table.mjs, with one test for each column. `-t Cocos` picks columns, and ROWS=dissolve rows.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';

import { root } from '../../web/tests/support/browser';
import { native } from './columns/native.mjs';
import { strayPercent } from './compare.mjs';
import { figuresOf, stage } from './figures.mjs';
import { columns, plain, rows as allRows } from './table.mjs';

const rows = allRows.filter(({ name }) => new RegExp(process.env.ROWS ?? '').test(name));
const [plainPictures, ...reference] = await native('native')([plain, ...rows]);
const rowsWithPieces = rows.filter((row) => row.pieces);
const withoutPieces = await native('native-no-pieces')(rowsWithPieces);

const failures = join(root, 'build/conformance');
rmSync(failures, { recursive: true, force: true });

/** Writes the native picture above the target's, and gives the path. */
function keep(name, ...pictures) {
  const file = join(failures, `${name.replaceAll(' ', '-')}.png`);
  mkdirSync(failures, { recursive: true });
  writeFileSync(file, PNG.sync.write({ width: stage.width, height: 2 * stage.height, data: Buffer.concat(pictures) }));
  return file;
}

const allowedStrays = (column, row) => (row.pieces && column.straysOfPieces) || column.strays;

test('no column could pass a row by ignoring its effect', { timeout: 600_000 }, () => {
  const tolerance = Math.max(...columns.map((column) => column.tolerance));
  rows.forEach((row, r) => {
    const allowed = Math.max(...columns.map((column) => allowedStrays(column, row)));
    for (const target of row.targets) {
      const changes = figuresOf(row).map((figure, f) =>
        figure.target === target ? strayPercent(plainPictures[figuresOf(plain).indexOf(figure)], reference[r][f], tolerance) : 0,
      );
      expect.soft(Math.max(...changes), `${row.name} on a ${target} needs settings`).toBeGreaterThan(allowed);
    }
  });
});

test.concurrent.for(columns)('$name', { timeout: 600_000 }, async (column, { expect }) => {
  const drawn = await column.draw(rows);
  const notShown = new Set();
  const measured = [];
  rows.forEach((row, r) => {
    figuresOf(row).forEach((figure, f) => {
      const leavesPiecesOut = row.pieces && column.noPieces?.includes(figure.target);
      const wanted = leavesPiecesOut ? withoutPieces[rowsWithPieces.indexOf(row)] : reference[r];
      if (leavesPiecesOut) notShown.add(`the pieces of ${row.name} on a ${figure.target}`);
      const cell = `${row.name} on ${figure.name}`;
      const picture = drawn[r][f];
      const gap = column.cannot?.find((gap) => gap.figures.includes(figure.name) && (gap.rows?.includes(row.name) ?? true));
      if (gap) notShown.add(`${gap.rows ?? 'any row'} on ${gap.figures}: ${gap.why}`);
      if (gap?.refusal) {
        expect.soft(picture.message, cell).toMatch(gap.refusal);
      } else if (picture instanceof Error) {
        expect.soft(picture.message, cell).toBeUndefined();
      } else if (!gap) {
        const strays = strayPercent(picture, wanted[f], column.tolerance);
        const file = strays > allowedStrays(column, row) ? keep(`${column.name} ${cell}`, wanted[f], picture) : '';
        expect.soft(strays, `percent of stray pixels of ${cell}, in ${file}`).toBeLessThanOrEqual(allowedStrays(column, row));
        measured.push({ cell, strays });
      }
    });
  });

  const worst = measured.sort((a, b) => b.strays - a.strays).slice(0, 3).map(({ cell, strays }) => `${strays}% of ${cell}`);
  const summary = `${column.name}: ${measured.length} cells. Most stray pixels: ${worst.join(', ')}`;
  console.log([summary, ...notShown].join('\n  not shown: '));
});

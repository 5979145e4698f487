import { describe, expect, test } from 'vitest';
import { formatValue, readToml, valueAt } from '../src/document/toml';
import { removeValue, renameKey, setValue } from '../src/document/toml-edit';

const lines = (...list: string[]) => `${list.join('\n')}\n`;
const width = ['effects', 'dissolve', 'edge_width'];

describe('setValue', () => {
  test('changes the value and no other byte', () => {
    const around = (value: string) =>
      lines(
        '# 史莱姆 🔥',
        '',
        '[ effects . "dissolve" ]  # burn',
        `  edge_width   =   ${value}   # thin`,
        "  edge_color = '#f80'",
      );
    expect(setValue(around('1e-1'), width, 0.25)).toBe(around('0.25'));
    expect(setValue(around('1e-1'), width, 0.1)).toBe(around('1e-1'));
  });

  test.each([
    [
      'a header',
      '[effects.dissolve] # c\n\n[clips.a]\n',
      '[effects.dissolve] # c\nedge_width = 0.2\n\n[clips.a]\n',
    ],
    [
      'an indented table',
      '[effects.dissolve]\n  a = 1 # c',
      '[effects.dissolve]\n  a = 1 # c\n  edge_width = 0.2',
    ],
    [
      'dotted keys',
      'effects.dissolve.a = 1\nb = 2\n',
      'effects.dissolve.a = 1\neffects.dissolve.edge_width = 0.2\nb = 2\n',
    ],
    [
      'dotted keys in a table',
      '[effects]\ndissolve.a = 1\n',
      '[effects]\ndissolve.a = 1\ndissolve.edge_width = 0.2\n',
    ],
    [
      'an inline table',
      '[effects]\ndissolve = { a = 1 }\n',
      '[effects]\ndissolve = { a = 1, edge_width = 0.2 }\n',
    ],
    ['an empty inline table', 'effects = {}\n', 'effects = { dissolve.edge_width = 0.2 }\n'],
    ['nothing', '', '[effects.dissolve]\nedge_width = 0.2\n'],
    [
      'only a sub-table',
      '[effects.dissolve.noise]\ncells = 3\n',
      '[effects.dissolve.noise]\ncells = 3\n\n[effects.dissolve]\nedge_width = 0.2\n',
    ],
  ])('adds a key in the style of %s', (_, before, after) => {
    expect(setValue(before, width, 0.2)).toBe(after);
  });

  test('puts a new effect before the clips, and leaves a comment with its table', () => {
    const text = lines('use = ["hit"]', '', '# Dying.', '[clips.die]', 'hold = true');
    expect(setValue(text, width, 0.2)).toBe(
      lines(
        'use = ["hit"]',
        '',
        '[effects.dissolve]',
        'edge_width = 0.2',
        '',
        '# Dying.',
        '[clips.die]',
        'hold = true',
      ),
    );
  });

  test('puts a top-level key above the first table', () => {
    expect(setValue(lines('[clips.die]'), ['pixel_art'], true)).toBe(
      lines('pixel_art = true', '', '[clips.die]'),
    );
  });

  test('replaces a table by a value, and a value by a table', () => {
    const noise = ['effects', 'dissolve', 'noise'];
    const table = lines('[effects.dissolve]', 'a = 1', '', '[effects.dissolve.noise]', 'cells = 3');
    const path = lines('[effects.dissolve]', 'a = 1', 'noise = "n.png"');
    expect(setValue(table, noise, 'n.png')).toBe(path);
    expect(setValue(path, noise, { cells: 3 })).toBe(
      lines('[effects.dissolve]', 'a = 1', 'noise = { cells = 3 }'),
    );
  });

  test('keeps the comments of a list that has an element on each line', () => {
    const list = (...rows: string[]) => lines('keys = [', ...rows, ']');
    const [start, end] = ['  [0, 0], # start', '  [1, 1] # end'];
    const set = (...keys: number[][]) => setValue(list(start, end), ['keys'], keys);
    expect(set([0, 0], [2, 1])).toBe(list(start, '  [2, 1] # end'));
    expect(set([0, 0], [0.5, 3], [1, 1])).toBe(list(start, '  [0.5, 3],', end));
    expect(set([0, 0], [1, 1], [2, 0])).toBe(list(start, '  [1, 1], # end', '  [2, 0],'));
    expect(set([1, 1])).toBe(list(end));
  });

  test.each(['a "b" \\ c', 'line\nbreak\t\x7f', '<b>火</b> # ]', '__proto__'])(
    'writes the name %j as text',
    (name) => {
      const text = setValue('', ['clips', name, 'source'], name);
      expect(valueAt(readToml(text), ['clips', name, 'source'])).toBe(name);
      expect({}).not.toHaveProperty('source');
    },
  );

  test('refuses text that is not TOML', () => {
    expect(() => setValue('[effects', width, 1)).toThrow();
  });
});

describe('removeValue', () => {
  test('takes a table with its comment and sub-tables, and leaves its neighbours', () => {
    const text = lines(
      '# File.',
      '[effects.a]',
      '',
      '# About b.',
      '[effects.b]',
      'x = 1',
      '',
      '[effects.b.noise]',
      'y = 1',
      '',
      '# About c.',
      '[effects.c]',
    );
    expect(removeValue(text, ['effects', 'b'])).toBe(
      lines('# File.', '[effects.a]', '', '# About c.', '[effects.c]'),
    );
    expect(removeValue(text, ['effects', 'a'])).toMatch(/^# File\.\n\n# About b\./);
  });

  test.each([
    ['a', '{ b = 2, c = 3 }'],
    ['b', '{ a = 1, c = 3 }'],
    ['c', '{ a = 1, b = 2 }'],
  ])('takes %s out of an inline table, with one comma', (key, left) => {
    expect(removeValue('t = { a = 1, b = 2, c = 3 }', ['t', key])).toBe(`t = ${left}`);
  });
});

test('renameKey renames a key wherever it is written, and no namesake', () => {
  const text = (name: string) =>
    lines(`[clips.${name}] # c`, 'die.amount = 1', `[clips.${name}.flash]`, '[effects.die]');
  expect(renameKey(text('die'), ['clips', 'die'], 'last breath')).toBe(text('"last breath"'));
});

test('formatValue leaves out what is undefined', () => {
  expect(formatValue({ from: [0, 1], ease: undefined, 'a b': {} })).toBe(
    '{ from = [0, 1], "a b" = {} }',
  );
});

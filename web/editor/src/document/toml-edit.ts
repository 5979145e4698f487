// Edits TOML text in place. What an edit does not touch keeps its comments, order and spacing.

import type { AST } from 'toml-eslint-parser';
import {
  type Entry,
  entriesAt,
  formatKey,
  formatValue,
  type Header,
  isTable,
  type Outline,
  outlineOf,
  type Path,
  readToml,
  type Toml,
  valueAt,
  valueOf,
} from './toml';

/** A material keeps its tables two deep: `[effects.NAME]` and `[clips.NAME]`. */
const headerDepth = 2;

function commonLength(a: Path, b: Path): number {
  const differs = a.findIndex((key, index) => key !== b[index]);
  return differs < 0 ? a.length : differs;
}

function startsWith(path: Path, prefix: Path): boolean {
  return commonLength(prefix, path) === prefix.length;
}

function splice(text: string, from: number, to: number, insert = ''): string {
  return text.slice(0, from) + insert + text.slice(to);
}

function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

/** The start of the comment lines that stand directly above a header, which belong to it. */
function commentStart(text: string, header: Header): number {
  const start = lineStart(text, header.node.range[0]);
  return start - (/(?<=^|\n)(?:[ \t]*#.*\n)*$/.exec(text.slice(0, start))?.[0].length ?? 0);
}

/** Rewrites only the elements that differ, so that a list written over many lines stays so. */
function replaceNode(text: string, node: AST.TOMLContentNode, value: Toml): string {
  if (formatValue(valueOf(node)) === formatValue(value)) {
    return text;
  }
  if (node.type !== 'TOMLArray' || !Array.isArray(value)) {
    return splice(text, ...node.range, formatValue(value));
  }
  if (value.length === node.elements.length) {
    return node.elements.reduceRight(
      (result, element, index) => replaceNode(result, element, value[index] ?? 0),
      text,
    );
  }
  const isTall = node.loc.start.line !== node.loc.end.line;
  return (
    (isTall && resizeTallArray(text, node, value)) ||
    splice(text, ...node.range, formatValue(value))
  );
}

/** Adds or removes one line of an array that has an element on each. */
function resizeTallArray(text: string, node: AST.TOMLArray, value: Toml[]): string | undefined {
  const before = node.elements.map((element) => formatValue(valueOf(element)));
  const after = value.map(formatValue);
  const index = commonLength(before, after);
  const element = node.elements[Math.min(index, before.length - 1)];
  if (!element) {
    return undefined;
  }
  const start = lineStart(text, element.range[0]);
  const end = lineEnd(text, element.range[1]);
  const indent = text.slice(start, element.range[0]);
  const rest = text.slice(element.range[1], end);
  if (indent.trim() !== '' || !/^\s*,?\s*(#.*)?$/.test(rest)) {
    return undefined;
  }
  const without = (list: string[]) => list.filter((_, at) => at !== index).join();
  if (without(before) === after.join()) {
    return splice(text, start, end + 1);
  }
  if (without(after) !== before.join()) {
    return undefined;
  }
  const line = `${indent}${after[index] ?? ''},`;
  if (index < before.length) {
    return splice(text, start, start, `${line}\n`);
  }
  return splice(text, element.range[1], end, `${/^\s*,/.test(rest) ? '' : ','}${rest}\n${line}`);
}

function insertInline(text: string, table: AST.TOMLInlineTable, pair: string): string {
  const last = table.body.at(-1);
  return last
    ? splice(text, last.range[1], last.range[1], `, ${pair}`)
    : splice(text, ...table.range, `{ ${pair} }`);
}

function insertLineAfter(text: string, node: AST.TOMLNode, line: string): string {
  const end = lineEnd(text, node.range[1]);
  const indent = /^[ \t]*/.exec(text.slice(lineStart(text, node.range[0])))?.[0] ?? '';
  return splice(text, end, end, `\n${indent}${line}`);
}

/** Puts a block of lines at the start of a line, with a blank line on either side. */
function insertBlock(text: string, at: number, block: string): string {
  const parts = [
    text.slice(0, at).trimEnd(),
    block,
    text
      .slice(at)
      .replace(/^\s*\n/, '')
      .trimEnd(),
  ];
  return `${parts.filter((part) => part !== '').join('\n\n')}\n`;
}

/** A new table follows the last of its kind. Effects go before clips. */
function insertTable(text: string, { headers }: Outline, path: Path, lines: string[]): string {
  const last = headers.findLastIndex((header) => header.path[0] === path[0]);
  const next = last >= 0 || path[0] === 'effects' ? headers[last + 1] : undefined;
  const at = next ? commentStart(text, next) : text.length;
  return insertBlock(text, at, [`[${formatKey(path)}]`, ...lines].join('\n'));
}

function insert(text: string, outline: Outline, path: Path, value: Toml): string {
  const pair = (depth: number) => `${formatKey(path.slice(depth))} = ${formatValue(value)}`;
  const inline = outline.entries.findLast((entry) => startsWith(path, entry.path));
  if (inline?.node.value.type === 'TOMLInlineTable') {
    return insertInline(text, inline.node.value, pair(inline.path.length));
  }
  if (inline) {
    const nested = path
      .slice(inline.path.length)
      .reduceRight<Toml>((inner, key) => ({ [key]: inner }), value);
    return replaceNode(text, inline.node.value, nested);
  }

  // The best neighbour shares most of the path, and stands under a header that the path is in.
  const neighbours = [
    ...outline.headers.map((header) => ({ ...header, depth: header.path.length })),
    ...outline.entries.filter((entry) => entry.node.parent.type !== 'TOMLInlineTable'),
  ]
    .map((place) => ({ ...place, shared: commonLength(place.path, path) }))
    .filter((place) => place.shared >= place.depth);
  const best = neighbours.sort((a, b) => a.shared - b.shared).at(-1);
  if (best && (path.length === 1 || best.shared >= headerDepth)) {
    return insertLineAfter(
      text,
      best.node.type === 'TOMLTable' ? best.node.key : best.node,
      pair(best.depth),
    );
  }
  if (path.length === 1) {
    const first = outline.headers[0];
    return insertBlock(text, first ? commentStart(text, first) : text.length, pair(0));
  }
  return insertTable(
    text,
    outline,
    path.slice(0, headerDepth),
    path.length > headerDepth ? [pair(headerDepth)] : [],
  );
}

/** Sets the value at `path`, or removes it if `value` is undefined. Throws if the text is not TOML. */
export function setValue(text: string, path: Path, value: Toml | undefined): string {
  if (value === undefined) {
    return removeValue(text, path);
  }
  const current = valueAt(readToml(text), path);
  if (isTable(value) && isTable(current)) {
    // New keys go in first: a table written with dotted keys would vanish with its last one.
    const merged = entriesAt(value).reduce(
      (result, [key, inner]) => setValue(result, [...path, key], inner),
      text,
    );
    const stale = Object.keys(current).filter((key) => value[key] === undefined);
    return stale.reduce((result, key) => removeValue(result, [...path, key]), merged);
  }
  const outline = outlineOf(text);
  const entry = outline.entries.find((candidate) => formatKey(candidate.path) === formatKey(path));
  if (entry) {
    return replaceNode(text, entry.node.value, value);
  }
  if (current !== undefined) {
    return setValue(removeValue(text, path), path, value);
  }
  if (isTable(value) && path.length === headerDepth && entriesAt(value).length > 0) {
    return setValue(insert(text, outline, path, {}), path, value);
  }
  return insert(text, outline, path, value);
}

function removeEntry(text: string, { node }: Entry): string {
  if (node.parent.type !== 'TOMLInlineTable') {
    return splice(text, lineStart(text, node.range[0]), lineEnd(text, node.range[1]) + 1);
  }
  const index = node.parent.body.indexOf(node);
  const previous = node.parent.body[index - 1];
  const next = node.parent.body[index + 1];
  if (next) {
    return splice(text, node.range[0], next.range[0]);
  }
  return previous
    ? splice(text, previous.range[1], node.range[1])
    : splice(text, ...node.parent.range, '{}');
}

export function removeValue(text: string, path: Path): string {
  const { entries, headers } = outlineOf(text);
  const header = headers.find((candidate) => startsWith(candidate.path, path));
  if (header) {
    // The comment at the top of a file is about the file, and stays.
    const start = commentStart(text, header) || lineStart(text, header.node.range[0]);
    const cut = splice(text, start, lineEnd(text, header.node.range[1]) + 1);
    return removeValue(insertBlock(cut, start, ''), path);
  }
  const entry = entries.find((candidate) => startsWith(candidate.path, path));
  return entry ? removeValue(removeEntry(text, entry), path) : text.replace(/^\n+/, '');
}

/** Gives the last key of `path` another name, wherever it is written. */
export function renameKey(text: string, path: Path, name: string): string {
  const { entries, headers } = outlineOf(text);
  return [...entries, ...headers.map((header) => ({ ...header, depth: 0 }))]
    .filter((place) => startsWith(place.path, path))
    .flatMap((place) => place.node.key.keys[path.length - 1 - place.depth] ?? [])
    .sort((a, b) => b.range[0] - a.range[0])
    .reduce((result, key) => splice(result, ...key.range, formatKey([name])), text);
}

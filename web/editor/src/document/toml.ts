import { type AST, parseTOML } from 'toml-eslint-parser';

export type Toml = string | number | boolean | Toml[] | Table;
export interface Table {
  [key: string]: Toml | undefined;
}
export type Path = readonly string[];

/** One `key = value` of a document, with its full path. */
export interface Entry {
  path: Path;
  /** How much of `path` belongs to the header or inline table around it. */
  depth: number;
  node: AST.TOMLKeyValue;
}

export interface Header {
  path: Path;
  node: AST.TOMLTable;
}

/** Where everything in a document is written, in the order of the text. */
export interface Outline {
  entries: Entry[];
  headers: Header[];
}

export function isTable(value: Toml | undefined): value is Table {
  return typeof value === 'object' && !Array.isArray(value);
}

/** Keys come from users' files, so a table has no prototype for `__proto__` to reach. */
export function emptyTable(): Table {
  return Object.create(null) as Table;
}

export function keyNames(key: AST.TOMLKey): string[] {
  return key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));
}

/** Throws if the text is not TOML. */
export function outlineOf(text: string): Outline {
  const outline: Outline = { entries: [], headers: [] };
  const visit = (node: AST.TOMLKeyValue, base: Path) => {
    const path = [...base, ...keyNames(node.key)];
    outline.entries.push({ path, depth: base.length, node });
    if (node.value.type === 'TOMLInlineTable') {
      for (const inner of node.value.body) {
        visit(inner, path);
      }
    }
  };
  for (const node of parseTOML(text, { tomlVersion: '1.0' }).body[0].body) {
    if (node.type === 'TOMLKeyValue') {
      visit(node, []);
    } else {
      const path = keyNames(node.key);
      outline.headers.push({ path, node });
      for (const inner of node.body) {
        visit(inner, path);
      }
    }
  }
  return outline;
}

function tableFor(root: Table, path: Path): Table {
  return path.reduce((table, key) => {
    const inner = table[key];
    return isTable(inner) ? inner : (table[key] = emptyTable());
  }, root);
}

function put(root: Table, path: Path, value: Toml): void {
  tableFor(root, path.slice(0, -1))[path.at(-1) ?? ''] = value;
}

export function valueOf(node: AST.TOMLContentNode): Toml {
  if (node.type === 'TOMLArray') {
    return node.elements.map(valueOf);
  }
  if (node.type === 'TOMLInlineTable') {
    const table = emptyTable();
    for (const inner of node.body) {
      put(table, keyNames(inner.key), valueOf(inner.value));
    }
    return table;
  }
  return node.value instanceof Date ? node.value.toISOString() : node.value;
}

/** Throws if the text is not TOML. */
export function readToml(text: string): Table {
  const { entries, headers } = outlineOf(text);
  const root = emptyTable();
  for (const { path, node } of [...entries, ...headers].sort(
    (a, b) => a.node.range[0] - b.node.range[0],
  )) {
    if (node.type === 'TOMLTable') {
      tableFor(root, path);
    } else {
      put(root, path, valueOf(node.value));
    }
  }
  return root;
}

export function valueAt(root: Toml | undefined, path: Path): Toml | undefined {
  return path.reduce((value, key) => (isTable(value) ? value[key] : undefined), root);
}

/** The entries of the table at `path`; none if there is no such table. */
export function entriesAt(root: Toml | undefined, path: Path = []): [string, Toml][] {
  const table = valueAt(root, path);
  return isTable(table)
    ? Object.entries(table).filter((entry): entry is [string, Toml] => entry[1] !== undefined)
    : [];
}

export function stringsAt(root: Table, path: Path): string[] {
  const list = valueAt(root, path);
  return Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [];
}

/** JSON's escapes are TOML's, except that TOML also forbids a bare DEL. */
function quote(text: string): string {
  return JSON.stringify(text).replaceAll('\x7f', '\\u007f');
}

export function formatKey(path: Path): string {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : quote(key))).join('.');
}

export function formatValue(value: Toml): string {
  if (Array.isArray(value)) {
    return `[${value.map(formatValue).join(', ')}]`;
  }
  if (isTable(value)) {
    const pairs = entriesAt(value).map(
      ([key, inner]) => `${formatKey([key])} = ${formatValue(inner)}`,
    );
    return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
  }
  return typeof value === 'string' ? quote(value) : String(value);
}

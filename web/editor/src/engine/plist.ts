import { ActorfxError } from '../../../src/error.js';

const maxNesting = 64;

/** Written as text, because an object would put keys such as "2" first. */
function toJson(element: Element, depth: number): string {
  const text = element.textContent;
  const children = depth < maxNesting ? [...element.children] : [];
  switch (element.tagName) {
    case 'true':
    case 'false':
      return element.tagName;
    case 'integer':
    case 'real':
      return JSON.stringify(Number(text));
    case 'array':
      return `[${children.map((child) => toJson(child, depth + 1)).join()}]`;
    case 'dict': {
      const entries = children
        .filter((child) => child.previousElementSibling?.tagName === 'key')
        .map((child) => {
          const key = JSON.stringify(child.previousElementSibling?.textContent);
          return `${key}:${toJson(child, depth + 1)}`;
        });
      return `{${entries.join()}}`;
    }
    default:
      return JSON.stringify(text);
  }
}

/** The same values as JSON, which the C++ atlas reader tells apart by their keys. */
export function plistToJson(bytes: Uint8Array): string {
  const xml = new DOMParser().parseFromString(new TextDecoder().decode(bytes), 'text/xml');
  const root = xml.querySelector('plist > dict');
  if (root === null || xml.querySelector('parsererror') !== null) {
    throw new ActorfxError(
      'this is not an XML plist',
      'Export the atlas again. For a binary plist, run plutil -convert xml1',
    );
  }
  return toJson(root, 0);
}

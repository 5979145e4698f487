/** `edge_width` as "Edge width". */
export function titleOf(name: string): string {
  return name.replaceAll('_', ' ').replace(/^./, (letter) => letter.toUpperCase());
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-GB')} ${noun}${count === 1 ? '' : 's'}`;
}

/** The modifier key of shortcuts, with what joins it to a letter. */
export const mod = /Mac|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl+';

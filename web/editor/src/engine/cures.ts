/** The library's cures that speak to someone at a command line, as they read in the editor. */
const rewordings: [RegExp, string][] = [
  [/,? such as `actorfx noise` makes/, ', or generated noise'],
  [
    /^(Add --trim|Lower --frames).*/,
    'Choose fewer frames or clips, a smaller scale, or trimmed cells',
  ],
  [/^Lower --.*/, 'Choose fewer frames, or a smaller scale'],
  [/--keep-palette/, 'keeping the palette'],
  [/^Leave --size out.*/, 'Let the effects decide the size of a cell, and lower the scale'],
  [/ with --clip$/, ''],
  [/^Give a shorter --.*/, 'Choose fewer frames, or a shorter clip'],
  [/or pass --target (\w+).*/, 'or export it for the other kind of actor'],
  [/^Add one that has with --play or --set, or choose/, 'Choose'],
  // Any other alternative or sentence with a flag or a command in it is left out.
  [/[,;] (or|as) [^,;.]*(--[a-z]|`actorfx )[^;.]*/g, ''],
  [/(^|(?<=\. ))[^.]*(--[a-z]|`actorfx ).*/, ''],
];

export function cureInEditor(cure: string): string {
  return rewordings.reduce((text, [pattern, words]) => text.replace(pattern, words), cure).trim();
}

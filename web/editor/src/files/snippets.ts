// The lines that put a material to use in each engine. Its names go into them only as strings.

export const hosts = ['C++', 'PixiJS', 'Phaser', 'three.js', 'Cocos'] as const;
export type Host = (typeof hosts)[number];

export interface Usage {
  /** "hero.fx.toml" */
  file: string;
  /** The clip on the timeline, whose end is awaited, and the others. */
  clip?: { name: string; ends: boolean; markers: string[] } | undefined;
  otherClips: string[];
  /** Parameters that the game may set, with their numbers. */
  settable: { name: string; numbers: number[] }[];
  /** The class that the Cocos export defines. */
  component: string;
}

/** JSON leaves two characters bare that would end a line comment. */
const quoted = (name: string) =>
  JSON.stringify(name).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');

function scriptValue(numbers: number[]): string {
  const keys = numbers.length === 4 ? 'rgba' : 'xyz';
  const members = numbers.map((number, index) => `${keys.charAt(index)}: ${String(number)}`);
  return numbers.length === 1 ? String(numbers[0]) : `{ ${members.join(', ')} }`;
}

/** Cocos takes no plain objects, and its Color is 8-bit sRGB. An array is linear. */
function cocosValue(numbers: number[]): string {
  return numbers.length === 1 ? String(numbers[0]) : `[${numbers.join(', ')}]`;
}

function cppValue(numbers: number[]): string {
  const floats = numbers.map(
    (number) => `${String(number)}${/[.e]/.test(String(number)) ? 'F' : '.0F'}`,
  );
  const type = ['Vec2', 'Vec3', 'Color'][numbers.length - 2];
  return type === undefined ? floats.join() : `actorfx::${type}{${floats.join(', ')}}`;
}

function cpp({ file, clip, otherClips, settable }: Usage): string[] {
  const reaction = (condition: string) => `  if (${condition}) { /* … */ }`;
  const reactions = [
    ...(clip?.markers ?? []).map((name) => reaction(`event.marker == ${quoted(name)}`)),
    ...(clip?.ends
      ? [reaction(`event.kind == actorfx::EventKind::ended && event.clip == ${quoted(clip.name)}`)]
      : []),
  ];
  return [
    '#include <actorfx/gl/sprite_renderer.hpp>',
    '#include <actorfx/io/load.hpp>',
    '',
    `const auto material = actorfx::load_material(${quoted(file)});`,
    'sprites.prepare(*material);',
    'const actorfx::Actor actor = world.spawn(*material);',
    '',
    ...settable.map(
      ({ name, numbers }) => `world.set(actor, ${quoted(name)}, ${cppValue(numbers)});`,
    ),
    ...otherClips.map((name) => `// world.play(actor, ${quoted(name)});`),
    ...(clip ? [`world.play(actor, ${quoted(clip.name)});`] : []),
    '',
    'world.advance(seconds);',
    ...(reactions[0]
      ? ['for (const actorfx::Event& event : world.events()) {', ...reactions, '}']
      : []),
    'sprites.begin({.size = {1280, 720}});',
    'sprites.draw(world, actor, frame, {.position = {640, 360}});',
    'sprites.end();',
  ];
}

/** What the web engines' handle and the Cocos component share. */
function plays({ clip, otherClips, settable }: Usage, value: typeof scriptValue): string[] {
  const heard = (clip?.markers ?? []).map(
    (name) => `    if (name === ${quoted(name)}) { /* … */ }`,
  );
  const options = heard[0] ? [', {', '  onMarker(name) {', ...heard, '  },', '}'].join('\n') : '';
  const play = clip && `fx.play(${quoted(clip.name)}${options})`;
  return [
    ...settable.map(({ name, numbers }) => `fx.set(${quoted(name)}, ${value(numbers)});`),
    ...otherClips.map((name) => `// fx.play(${quoted(name)});`),
    ...(play && clip.ends
      ? [`const outcome = await ${play};`, 'if (outcome === "finished") { /* … */ }']
      : []),
    ...(play && !clip.ends ? [`${play};`, `// fx.stop(${quoted(clip.name)});`] : []),
  ];
}

function web(usage: Usage, entry: string, host: string, object: string): string[] {
  return [
    `import { createEffects, loadMaterial } from "actorfx/${entry}";`,
    '',
    `const effects = await createEffects(${host});`,
    `const material = await loadMaterial(${quoted(encodeURIComponent(usage.file))});`,
    `const fx = effects.attach(${object}, material);`,
    ...(entry === 'three'
      ? [
          '',
          'let last = performance.now();',
          'renderer.setAnimationLoop((now) => {',
          '  effects.advance(Math.max(now - last, 0) / 1000);',
          '  last = now;',
          '  renderer.render(scene, camera);',
          '});',
        ]
      : []),
    '',
    ...plays(usage, scriptValue),
  ];
}

export function snippet(host: Host, usage: Usage): string {
  const lines = {
    'C++': () => cpp(usage),
    PixiJS: () => web(usage, 'pixi', 'app', 'sprite'),
    Phaser: () => web(usage, 'phaser', 'scene', 'sprite'),
    'three.js': () => web(usage, 'three', 'renderer', 'mesh'),
    Cocos: () => [
      `import { ${usage.component} } from "./fx/${usage.component}";`,
      '',
      `const fx = this.node.getComponent(${usage.component})!;`,
      ...plays(usage, cocosValue),
    ],
  }[host]();
  return `${lines.join('\n').trimEnd()}\n`;
}

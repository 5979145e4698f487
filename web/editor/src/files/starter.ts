import partsUrl from '../../../../demo/art/knight-parts.png?inline';
import { baseName } from '../document/paths';
import type { Project } from '../document/project';
import starterText from './starter.fx.toml?raw';
import effectTemplate from './template.glsl?raw';

export { effectTemplate, starterText };

const binaries = import.meta.glob<string>(
  '../../../../demo/art/{knight.png,slime.png,mage-idle.png,water.png,toadstool.glb}',
  {
    query: '?inline',
    import: 'default',
    eager: true,
  },
);
const texts = import.meta.glob<string>('../../../../demo/art/mage-idle.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const bytesOfDataUrl = (url: string) =>
  Uint8Array.from(atob(url.slice(url.indexOf(',') + 1)), (letter) => letter.charCodeAt(0));

export const starterProject: Project = {
  name: 'hero',
  text: starterText,
  sprite: 'knight.png',
  model: 'toadstool.glb',
  files: new Map([
    ...Object.entries(binaries).map(
      ([path, url]) => [baseName(path), bytesOfDataUrl(url)] as const,
    ),
    ...Object.entries(texts).map(
      ([path, text]) => [baseName(path), new TextEncoder().encode(text)] as const,
    ),
  ]),
};

export const isDemo = (bytes: Uint8Array | undefined) =>
  [...starterProject.files.values()].some((demo) => demo === bytes);

/** The image from which the preview's many-part actor is cut. */
export const partsFile = ['knight-parts.png', bytesOfDataUrl(partsUrl)] as const;

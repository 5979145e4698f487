// Objects of every kind, and places to put them. Each is about 60 units wide, round its origin.

import {
  AtlasAttachmentLoader,
  SkeletonJson,
  Spine,
  SpineTexture,
  TextureAtlas,
} from '@esotericsoftware/spine-pixi-v8';
import {
  AlphaFilter,
  AnimatedSprite,
  Assets,
  BitmapText,
  BlendModeFilter,
  BlurFilter,
  Container,
  extensions,
  ExtensionType,
  FillGradient,
  Graphics,
  MeshPlane,
  NineSliceSprite,
  Rectangle,
  Sprite,
  Spritesheet,
  Text,
  Texture,
  TilingSprite,
  type BLEND_MODES,
  type SpritesheetData,
} from 'pixi.js';

import partsUrl from '../../../../demo/art/knight-parts.png';
import mageSheet from '../../../../demo/art/mage-idle.json';
import mageUrl from '../../../../demo/art/mage-idle.png';
import slimeUrl from '../../../../demo/art/slime.png';
import waterUrl from '../../../../demo/art/water.png';
import atlasText from '../../../examples/spine/knight.atlas?raw';
import skeletonText from '../../../examples/spine/knight.json?raw';

/** An advanced blend mode, which PixiJS draws with a filter. Its own are not in its bundle. */
class Difference extends BlendModeFilter {
  static extension = { name: 'difference', type: ExtensionType.BlendMode };

  constructor() {
    const main = 'finalColor = vec4(abs(back.rgb * front.a - front.rgb), front.a);';
    super({ gl: { functions: '', main }, gpu: { functions: '', main: '' } });
  }
}
extensions.add(Difference);

/** 64 by 53 units. */
export const slime = await Assets.load<Texture>({ src: slimeUrl, data: { resolution: 3 } });
export const water = await Assets.load<Texture>(waterUrl);
const mage = await Assets.load<Texture>({ src: mageUrl, data: { scaleMode: 'nearest' } });
const knightParts = await Assets.load<Texture>(partsUrl);
const mageFrames = Object.values(
  await new Spritesheet(mage, mageSheet as unknown as SpritesheetData).parse(),
);

const atlas = new TextureAtlas(atlasText);
atlas.pages[0].setTexture(SpineTexture.from(knightParts.source));
const skeletonData = new SkeletonJson(new AtlasAttachmentLoader(atlas)).readSkeletonData(
  skeletonText,
);

const sprite = (options = {}): Sprite => new Sprite({ texture: slime, anchor: 0.5, ...options });
const group = (...children: Container[]): Container => new Container({ children });
const disc = (): Graphics => new Graphics().circle(6, 4, 22).fill('#fff');

function knight(darkTint: boolean): Spine {
  const spine = new Spine({ skeletonData, darkTint, autoUpdate: false });
  spine.state.setAnimation(0, 'march', true);
  spine.update(0.2);
  spine.scale.set(0.5);
  spine.y = 46;
  return spine;
}

function plane(vertices: number): MeshPlane {
  const mesh = new MeshPlane({ texture: slime, verticesX: vertices, verticesY: vertices });
  mesh.geometry.positions = mesh.geometry.positions.map((n, i) => n + (i % 2) * Math.sin(i));
  mesh.position.set(-32, -26);
  return mesh;
}

export const kinds = {
  Sprite: () => sprite(),
  'a trimmed, turned frame': () =>
    sprite({
      texture: new Texture({
        source: slime.source,
        frame: new Rectangle(0, 0, 64, 53),
        trim: new Rectangle(4, 2, 53, 64),
        orig: new Rectangle(0, 0, 60, 70),
        rotate: 2,
      }),
    }),
  'a mirrored frame': () => sprite({ texture: new Texture({ source: slime.source, rotate: 12 }) }),
  AnimatedSprite: () => {
    const animated = new AnimatedSprite({ textures: mageFrames, anchor: 0.5, scale: 2 });
    animated.gotoAndStop(3);
    return animated;
  },
  NineSliceSprite: () =>
    new NineSliceSprite({ texture: slime, width: 90, height: 60, x: -45, y: -30 }),
  Text: () => new Text({ text: 'Hit', style: { fill: '#fc6', fontSize: 40 }, x: -30, y: -20 }),
  BitmapText: () =>
    new BitmapText({ text: '42', style: { fill: '#fc6', fontSize: 40 }, x: -24, y: -20 }),
  Graphics: () => new Graphics().rect(-30, -20, 60, 40).fill('#c63').rect(0, 0, 9, 30).fill('#39c'),
  'a batched mesh': () => plane(4),
  'a large mesh': () => plane(12),
  TilingSprite: () => new TilingSprite({ texture: water, width: 60, height: 50, x: -30, y: -25 }),
  Spine: () => knight(false),
  'Spine with dark tints': () => knight(true),
  Container: () => group(sprite(), sprite({ x: 18, y: 9, tint: '#f88' })),
  'a container with a masked part': () => {
    const mask = disc();
    return group(sprite(), sprite({ x: 18, tint: '#f88', mask }), mask);
  },
  'a cached container': () => {
    const cached = group(sprite(), sprite({ x: 18, tint: '#f88' }));
    cached.cacheAsTexture(true);
    return cached;
  },
  'a render group': () => new Container({ isRenderGroup: true, children: [sprite()] }),
} satisfies Record<string, () => Container>;

type Setting = (object: Container, parent: Container) => unknown;

const blended =
  (blendMode: BLEND_MODES): Setting =>
  (object) =>
    Object.assign(object, { blendMode });

/** Each changes an object or its parent, which also holds the bystanders. */
export const settings = {
  plainly: () => undefined,
  "under a parent's transform": (object, parent) => {
    object.rotation = 0.5;
    parent.scale.set(-1.3, 0.9);
    parent.rotation = 0.2;
  },
  "under a parent's tint and alpha": (object, parent) => {
    object.tint = '#f96';
    Object.assign(parent, { tint: '#8cf', alpha: 0.6 });
  },
  'in a tinted render group': (_, parent) =>
    Object.assign(parent, { isRenderGroup: true, tint: '#8cf', alpha: 0.6, rotation: 0.3 }),
  'on whole pixels': (object) => Object.assign(object, { roundPixels: true, x: 0.3, y: 0.4 }),
  'in sorted order': (object) => Object.assign(object, { zIndex: 5 }),
  added: blended('add'),
  multiplied: blended('multiply'),
  screened: blended('screen'),
  erasing: blended('erase'),
  'with the blend mode min': blended('min'),
  'with the blend mode difference': blended('difference'),
  'under a stencil mask': (_, parent) => Object.assign(parent, { mask: parent.addChild(disc()) }),
  'under a sprite mask': (object, parent) =>
    Object.assign(object, { mask: parent.addChild(sprite({ x: 15 })) }),
  'with a filter': (object) =>
    Object.assign(object, { filters: [new BlurFilter({ strength: 2 })] }),
  "under a parent's filter": (_, parent) =>
    Object.assign(parent, { filters: [new AlphaFilter({ alpha: 0.7 })] }),
  'in a cache': (_, parent) => {
    parent.cacheAsTexture(true);
  },
} satisfies Record<string, Setting>;

/** Plain objects that lie over the actor, in its batch. */
export function bystanders(): Container[] {
  const colorStops = ['#f00', '#0f0'].map((color, offset) => ({ color, offset }));
  return [
    new Graphics().roundRect(-30, 14, 60, 6, 3).fill('#e46'),
    new Graphics().rect(-30, -24, 60, 5).fill(new FillGradient({ colorStops })),
    sprite({ x: -26, scale: 0.4, rotation: 1, tint: '#68f', alpha: 0.8 }),
  ];
}

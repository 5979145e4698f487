// Plays, events, reloads and destruction in actorfx/pixi. They run in the page of pixi.test.ts.

import type { Fx } from 'actorfx/pixi';
import type { Page } from 'playwright-core';
import type { Container, Renderer } from 'pixi.js';
import { expect, test } from 'vitest';

const clips = `
  [clips.plain]
  markers = [[0.5, "half"]]
  flash.amount = { from = 1, to = 0, duration = 1 }
  [clips.stubborn]
  retrigger = "ignore"
  flash.amount = { from = 1, to = 0, duration = 1 }
  [clips.instant]
  flash.amount = 0`;

/** A number advances by that many seconds. Anything else is a method of Fx, or of its World. */
type Step = number | [method: string, ...args: unknown[]];

export function lifeTests(page: Page): void {
  test.each<[string, Step[], string[]]>([
    ['runs out', [['play', 'plain'], 0.9], ['half 0', 'open']],
    ['ends', [['play', 'plain'], 1], ['half 0', 'finished']],
    [
      'is restarted',
      [['play', 'plain'], 0.2, ['play', 'plain'], 1],
      ['half 1', 'cancelled', 'finished'],
    ],
    [
      'is stopped with a fade',
      [
        ['play', 'plain'],
        ['stop', 'plain', { fade: 1 }],
      ],
      ['cancelled'],
    ],
    ['is reset', [['play', 'plain', { delay: 1 }], ['reset']], ['cancelled']],
    ['is stopped through the world', [['play', 'plain'], 0, ['world.stop'], 0], ['cancelled']],
    [
      'is sought past its end',
      [
        ['play', 'plain'],
        ['seek', 'plain', 2],
      ],
      ['finished'],
    ],
    ['is paused', [['play', 'plain'], ['hitStop', 5], 2], ['open']],
    [
      'is restarted by one that waited',
      [['play', 'plain'], ['play', 'plain', { delay: 0.3 }], 0.1, 0.1, 0.2],
      ['cancelled', 'open'],
    ],
    [
      'ends before one that waits',
      [['play', 'stubborn', { delay: 2 }], ['play', 'stubborn'], 1.5],
      ['open', 'finished'],
    ],
    [
      'ends, and so does the next, in one step',
      [['play', 'stubborn'], ['play', 'stubborn', { delay: 1.5 }], 3],
      ['finished', 'finished'],
    ],
    [
      'is ignored',
      [['play', 'stubborn'], 0.5, ['play', 'stubborn'], 0.5],
      ['finished', 'finished'],
    ],
    [
      'is turned round',
      [['play', 'stubborn'], 0.25, ['play', 'stubborn', { reverse: true }], 0.25],
      ['cancelled', 'finished'],
    ],
    ['has no length', [['play', 'instant'], 0], ['finished']],
    ['is undone by an arrival', [['play', 'die'], 0.1, ['play', 'spawn']], ['cancelled', 'open']],
  ])('the promise of a play that %s', async (_, steps, expected) => {
    const log = await page.evaluate(
      async ([text, steps]) => {
        const { game, kinds, parseMaterial } = inPixi;
        const { effects } = game;
        const fx = effects.attach(game.show(kinds.Sprite()), parseMaterial(text));
        const markers: string[] = [];
        const outcomes: string[] = [];
        for (const step of steps) {
          if (typeof step === 'number') {
            effects.advance(step);
          } else if (step[0] === 'play') {
            const number = outcomes.push('open') - 1;
            const onMarker = (name: string): number => markers.push(`${name} ${String(number)}`);
            const played = fx.play(step[1] as string, { ...(step[2] as object), onMarker });
            void played.then((outcome) => (outcomes[number] = outcome));
          } else if (step[0] === 'world.stop') {
            effects.world.stop(fx.actor);
          } else {
            (fx[step[0] as keyof Fx] as (...args: unknown[]) => void)(...step.slice(1));
          }
        }
        await Promise.resolve();
        return [...markers, ...outcomes];
      },
      [`use = ["die", "spawn"]\n${clips}`, steps] as const,
    );
    expect(log).toEqual(expected);
  });

  test("time follows the application's ticker, and listeners hear of the object", async () => {
    const result = await page.evaluate(() => {
      const { game, kinds, material } = inPixi;
      const { ticker } = game.app;
      const sprite = kinds.Sprite();
      game.show(sprite);
      const fx = game.effects.attach(sprite, material);
      const heard: unknown[] = [];
      const off = game.effects.on('ended', (event) =>
        heard.push(event.clip, event.fx.object === sprite),
      );
      void fx.play('second');
      ticker.speed = 5;
      ticker.update(ticker.lastTime + 50);
      const amount = fx.get('flash.amount');
      ticker.speed = 1;
      game.effects.advance(1);
      off();
      return { amount, heard };
    });
    expect(result).toEqual({ amount: 0.75, heard: ['second', true] });
  });

  test.each(['object', 'scene', 'application', 'attachment'])(
    'destroying the %s cancels its plays and frees its actor',
    async (what) => {
      const result = await page.evaluate(async (what) => {
        const { Game, kinds, material } = inPixi;
        const game = what === 'application' ? await Game.start() : inPixi.game;
        const object = kinds.Sprite();
        const scene = game.show(object);
        const fx = game.effects.attach(object, material);
        const played = [fx.play('second', { delay: 1 })];
        const end = {
          object: () => object.destroy(),
          scene: () => scene.destroy({ children: true }),
          application: () => game.app.destroy(),
          attachment: () => fx.detach(),
        };
        if (what !== 'application') {
          played.push(fx.play('second'));
          game.render();
        }
        end[what as keyof typeof end]();
        fx.set('flash.amount', 1);
        played.push(fx.play('second'));
        inPixi.game.render();
        return {
          outcomes: [...new Set(await Promise.all(played))],
          attached: fx.attached || game.effects.of(object) !== undefined,
          actors: what === 'application' ? 0 : game.effects.world.actorCount(),
        };
      }, what);
      expect(result).toEqual({ outcomes: ['cancelled'], attached: false, actors: 0 });
    },
  );

  test("a copy that shares an attached sprite's texture is drawn, plainly", async () => {
    const [original, copy, plain] = await page.evaluate(() => {
      const { pixi, game, kinds, material, pixelAt } = inPixi;
      const sprite = Object.assign(kinds.Sprite(), { x: -32 });
      game.effects.attach(sprite, material);
      game.show(sprite, new pixi.Sprite({ texture: sprite.texture, anchor: 0.5, x: 32 }));
      const before = game.render();
      game.effects.of(sprite)?.set('flash.amount', 1);
      const after = game.render();
      return [pixelAt(after, 32, 64), pixelAt(after, 96, 64), pixelAt(before, 32, 64)];
    });
    expect(original).toEqual([255, 0, 0, 255]);
    expect(copy).toEqual(plain);
  });

  test('a hot reload shows at once, keeps values, and cancels a clip that has gone', async () => {
    const result = await page.evaluate(async () => {
      const { game, kinds, material, parseMaterial, pixelAt } = inPixi;
      const sprite = kinds.Sprite();
      game.show(sprite);
      const fx = game.effects.attach(sprite, material);
      fx.set('flash.amount', 1);
      const played = fx.play('second');
      const green = parseMaterial('effects.flash.color = "#0f0"');
      game.effects.world.replaceMaterial(material, green);
      return [await played, fx.material === green, pixelAt(game.render(), 64, 64)];
    });
    expect(result).toEqual(['cancelled', true, [0, 255, 0, 255]]);
  });

  test('mistakes get a message that names the cure', async () => {
    const messages = await page.evaluate(async () => {
      const { pixi, game, kinds, material, createEffects } = inPixi;
      const fx = game.effects.attach(game.show(kinds.Sprite()), material);
      const mistakes = [
        // It needs no GPU until its `init`, and says what it is before that.
        () => createEffects({ renderer: new pixi.WebGPURenderer() as Renderer }),
        () => createEffects(new pixi.Application()),
        () => game.effects.attach({} as Container, material),
        () => fx.play('secnod'),
      ];
      const said = mistakes.map(async (mistake) => mistake());
      return (await Promise.allSettled(said)).map(
        (each) => 'reason' in each && String(each.reason),
      );
    });
    expect(messages).toEqual([
      expect.stringMatching(/this renderer uses WebGPU\. Pass `preference: 'webgl'`/),
      expect.stringMatching(/await app\.init/),
      expect.stringMatching(/not a PixiJS object/),
      expect.stringMatching(/"secnod".*second/),
    ]);
  });
}

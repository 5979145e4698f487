// actorfx/three in the real engine. The conformance table holds each effect to the native picture.

import type { Mesh, MeshBasicMaterial, Object3D } from 'three';
import { describe, expect, test } from 'vitest';

import { siteForTests } from './support/site';

const { page } = await siteForTests('web/tests/pages/three');

const [black, white, red] = [
  [0, 0, 0],
  [255, 255, 255],
  [255, 0, 0],
];

describe('the engine stays the engine', () => {
  test('lights, fog, tone mapping and shadows are its own, idle or not', async () => {
    const result = await page.evaluate(() =>
      three.onStage((stage) => {
        const { THREE } = three;
        const { scene, effects } = stage;
        stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
        scene.fog = new THREE.Fog('#203060', 5, 20);
        const sun = new THREE.DirectionalLight('#ffc080', 3);
        sun.position.set(0, 2, 4);
        stage.castOnWall(sun);
        const color = '#80c060';
        const meshes = [
          stage.add(-2.2, new THREE.MeshStandardMaterial({ color, emissive: '#200010' })),
          stage.add(-0.8, new THREE.MeshPhysicalMaterial({ color, clearcoat: 1 })),
          stage.add(0.8, new THREE.MeshToonMaterial({ color })),
          stage.add(2.2, new THREE.MeshBasicMaterial({ color, transparent: true, opacity: 0.5 })),
        ];
        const parent = new THREE.Group().add(...meshes).rotateZ(0.2);
        scene.add(parent);
        parent.scale.set(-1, 0.8, 1);
        const plain = stage.render();
        const material = three.parseMaterial('use = ["hit"]');
        const all = meshes.map((mesh) => effects.attach(mesh, material));
        const idle = stage.render();
        const showing = (amount: number) => {
          all.forEach((fx) => fx.set('flash.amount', amount));
          return stage.apart(stage.render(), plain);
        };
        return { idle: stage.apart(idle, plain), faint: showing(1e-6), full: showing(1) };
      }),
    );
    expect(result.idle).toBe(0);
    expect(result.faint).toBeLessThanOrEqual(1);
    expect(result.full).toBeGreaterThan(100);
  });

  test('a shared material stays untouched, and its later changes show', async () => {
    const result = await page.evaluate(() =>
      three.onStage((stage) => {
        const shared = new three.THREE.MeshBasicMaterial({ color: '#ff0000' });
        const [actor] = [stage.add(-1, shared), stage.add(1, shared)];
        stage.render();
        const before = JSON.stringify(stage.scene);
        stage.effects.attach(actor, three.parseMaterial('use = ["hit"]')).set('flash.amount', 0.5);
        const colors = () => [-1, 1].map((x) => stage.at(stage.render(), x));
        const first = colors();
        const same = actor.material === shared && shared.version === 0;
        const saved = JSON.stringify(stage.scene) === before;
        shared.color.set('#0000ff');
        const second = colors();
        shared.map = new three.THREE.DataTexture(Uint8Array.of(0, 0, 0, 255));
        shared.needsUpdate = shared.map.needsUpdate = true;
        return { first, second, third: colors(), same, saved };
      }),
    );
    // Half of white's light is 188 in sRGB.
    expect(result).toEqual({
      first: [[255, 188, 188], red],
      second: [
        [188, 188, 255],
        [0, 0, 255],
      ],
      third: [[188, 188, 188], black],
      same: true,
      saved: true,
    });
  });

  test("the game's onBeforeCompile runs, and the uniforms that it keeps reach all", async () => {
    const colors = await page.evaluate(() =>
      three.onStage((stage) => {
        const shared = new three.THREE.MeshBasicMaterial();
        shared.onBeforeCompile = (shader) => {
          shader.uniforms.green = { value: 0 };
          shader.fragmentShader = `uniform float green;\n${shader.fragmentShader}`.replace(
            '#include <color_fragment>',
            'diffuseColor.rgb = vec3(0.0, green, 0.0);',
          );
          shader.vertexShader = `vec4 seen(vec3 at) { return modelViewMatrix * vec4(at, 1.0); }
            ${shader.vertexShader}`.replace(
            '#include <fog_vertex>',
            'gl_Position = projectionMatrix * seen(transformed);',
          );
          shared.userData.shader = shader;
        };
        const [actor] = [stage.add(-1, shared), stage.add(1, shared)];
        stage.render();
        stage.effects.attach(actor, three.parseMaterial('use = ["hit"]')).set('flash.amount', 0.5);
        stage.render();
        shared.userData.shader.uniforms.green.value = 1;
        return [-1.6, 1].map((x) => stage.at(stage.render(), x));
      }),
    );
    expect(colors).toEqual([
      [188, 255, 188],
      [0, 255, 0],
    ]);
  });

  test.for(['DirectionalLight', 'PointLight'] as const)("a %s's shadow dissolves", async (kind) => {
    const shaded = await page.evaluate(
      (kind) =>
        three.onStage((stage) => {
          const light = new three.THREE[kind]('#ffffff', kind === 'PointLight' ? 200 : 3);
          light.position.set(0, 3, 5);
          stage.castOnWall(light);
          const shared = new three.THREE.MeshBasicMaterial();
          const [actor] = [stage.add(-1.2, shared), stage.add(1.2, shared)];
          const fx = stage.effects.attach(actor, three.parseMaterial('use = ["die"]'));
          const dark = (rgb: number[]) => rgb[0] < 100;
          return [0, 0.6, 1].map((amount) => {
            fx.set('dissolve.amount', amount);
            const picture = stage.render();
            return [stage.count(picture, -3, 0, dark), stage.count(picture, 0, 3, dark)];
          });
        }),
      kind,
    );
    const [[whole, bystander], [half], [gone]] = shaded;
    expect(whole).toBeGreaterThan(200);
    expect(half).toBeGreaterThan(0.05 * whole);
    expect(half).toBeLessThan(0.7 * whole);
    expect(gone).toBe(0);
    expect(shaded.map(([, other]) => other)).toEqual([bystander, bystander, bystander]);
  });

  test('an override material that draws normals has the holes too', async () => {
    const counts = await page.evaluate(() =>
      three.onStage((stage) => {
        const actor = stage.add(0, new three.THREE.MeshBasicMaterial());
        const fx = stage.effects.attach(actor, three.parseMaterial('use = ["die"]'));
        stage.scene.overrideMaterial = new three.THREE.MeshNormalMaterial();
        return [1e-6, 1].map((amount) => {
          fx.set('dissolve.amount', amount);
          return stage.count(stage.render());
        });
      }),
    );
    expect(counts[0]).toBeGreaterThan(400);
    expect(counts[1]).toBe(0);
  });
});

describe('what it attaches to', () => {
  /** Takes away the left `amount` of an actor's bounds. */
  const wipe = '[effects.wipe]\nangle = 0\nedge_width = 0\nsoftness = 0';

  test('1,000 instances in different states are one draw', async () => {
    const result = await page.evaluate(() =>
      three.onStage((stage) => {
        const { THREE } = three;
        const tile = new THREE.PlaneGeometry(1 / 8, 1 / 8);
        const crowd = new THREE.InstancedMesh(tile, new THREE.MeshBasicMaterial(), 1000);
        const place = (i: number) => [-2.9375 + (i % 40) / 8, 1.9375 - Math.floor(i / 40) / 8];
        const material = three.parseMaterial('use = ["hit", "die"]');
        for (let i = 0; i < 1000; i++) {
          const [x, y] = place(i);
          crowd.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, y, 0));
          crowd.setColorAt(i, new THREE.Color('#ff0000'));
          const fx = stage.effects.attach(crowd, material, { instance: i });
          fx.set('flash.amount', Number(i % 3 === 1));
          fx.set('dissolve.amount', Number(i % 3 === 2));
        }
        stage.scene.add(crowd);
        const picture = stage.render();
        const colors = Array.from({ length: 1000 }, (_, i) =>
          stage.at(picture, place(i)[0], place(i)[1]),
        );
        return { draws: stage.renderer.info.render.calls, colors };
      }),
    );
    expect(result.draws).toBe(1);
    expect(result.colors).toEqual(result.colors.map((_, i) => [red, white, black][i % 3]));
  });

  test('one front crosses all meshes of an actor, and sticks to one that moves', async () => {
    const result = await page.evaluate(
      (text) =>
        three.onStage((stage) => {
          const { THREE } = three;
          const [surface, square] = [new THREE.MeshBasicMaterial(), new THREE.PlaneGeometry(2, 1)];
          const [left, right, bar] = [-1, 1, 2].map((x) => stage.add(x, surface, square));
          bar.position.y = 1.5;
          bar.userData.actorfx = false;
          const actor = new THREE.Group().add(left, right, bar);
          stage.scene.add(actor);
          const fx = stage.effects.attach(actor, three.parseMaterial(text));
          const shown = (amount: number, y = 0) => {
            fx.set('wipe.amount', amount);
            const picture = stage.render();
            return [-1.5, -0.5, 0.5, 1.5].map((x) => Number(stage.at(picture, x, y)[0] > 0));
          };
          const [quarter, most, leftOut] = [shown(0.25), shown(0.75), shown(1, 1.5)];
          [left.position.x, right.position.x] = [1, -1];
          return { quarter, most, leftOut, swapped: shown(0.25) };
        }),
      wipe,
    );
    expect(result).toEqual({
      quarter: [0, 1, 1, 1],
      most: [0, 0, 0, 1],
      leftOut: [0, 0, 0, 1],
      swapped: [1, 1, 0, 1],
    });
  });

  test('a mesh within two actors shows the inner one while that is active', async () => {
    const colors = await page.evaluate(() =>
      three.onStage((stage) => {
        const { THREE } = three;
        const surface = new THREE.MeshBasicMaterial({ color: '#000000' });
        const inner = new THREE.Group().add(stage.add(1, surface));
        const outer = new THREE.Group().add(stage.add(-1, surface), inner);
        stage.scene.add(outer);
        stage.effects.attach(outer, three.parseMaterial('effects.flash.amount = 1'));
        const fx = stage.effects.attach(
          inner,
          three.parseMaterial('effects.flash.color = "#ff0000"'),
        );
        return [0, 1].map((amount) => {
          fx.set('flash.amount', amount);
          return [-1, 1].map((x) => stage.at(stage.render(), x));
        });
      }),
    );
    expect(colors).toEqual([
      [white, white],
      [white, red],
    ]);
  });

  test('an outline follows morphs, and is as wide as it says', async () => {
    const covered = await page.evaluate(() =>
      three.onStage((stage) => {
        const { THREE } = three;
        const cube = new THREE.BoxGeometry();
        cube.morphAttributes.position = [new THREE.BoxGeometry(2, 1, 1).attributes.position];
        const sides = Array<MeshBasicMaterial>(6).fill(new THREE.MeshBasicMaterial());
        const actor = stage.add(0, sides, cube);
        actor.morphTargetInfluences = [1];
        const outline = three.parseMaterial('effects.outline = { amount = 1, width = 2 }');
        const plain = stage.count(stage.render());
        stage.effects.attach(actor, outline);
        return [plain, stage.count(stage.render()), actor.children.length];
      }),
    );
    expect(covered).toEqual([32 * 16, 36 * 20, 0]);
  });

  test('a flat two-sided mesh has an outline, and one that is scaled away none', async () => {
    const covered = await page.evaluate(() =>
      three.onStage((stage) => {
        const { THREE } = three;
        const surface = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
        const actor = stage.add(0, surface, new THREE.PlaneGeometry());
        stage.effects.attach(
          actor,
          three.parseMaterial('effects.outline = { amount = 1, width = 2 }'),
        );
        return [1, 1e-4].map((scale) => {
          actor.scale.setScalar(scale);
          return stage.count(stage.render());
        });
      }),
    );
    expect(covered).toEqual([20 * 20, 0]);
  });

  test('an actor that fades shows only its nearest surface', async () => {
    const color = await page.evaluate(() =>
      three.onStage((stage) => {
        const { THREE } = three;
        const parts = ['#0000ff', '#ff0000'].map((color) =>
          stage.add(0, new THREE.MeshBasicMaterial({ color })),
        );
        parts[0].position.z = 2;
        const actor = new THREE.Group().add(...parts);
        stage.scene.add(actor);
        stage.effects.attach(actor, three.parseMaterial('effects.fade.amount = 0.4'));
        return stage.at(stage.render(), 0);
      }),
    );
    expect(color).toEqual([0, 0, 153]);
  });

  test('a skinned glTF throws pieces from where it is posed, and its clone is drawn', async () => {
    const result = await page.evaluate(() =>
      three.onStage(async (stage) => {
        const { THREE } = three;
        const { scene: actor } = await new three.GLTFLoader().loadAsync('demo/art/toadstool.glb');
        const unlit = { material: new THREE.MeshBasicMaterial() };
        actor.traverse((node) => 'isMesh' in node && Object.assign(node, unlit));
        stage.scene.add(actor);
        const fx = stage.effects.attach(actor, three.parseMaterial('use = ["dust"]'));
        (actor.getObjectByName('hips') as Object3D).position.x = -2;
        const plain = stage.render();
        const done = fx.play('dust');
        stage.effects.advance(0.6);
        const twin = three.clone(actor).translateX(4);
        stage.scene.add(twin);
        const halfWay = stage.render();
        stage.effects.advance(10);
        const end = stage.render();
        const beyond = halfWay.data.filter(
          (byte, i) => i % 384 < 160 && byte > 0 && plain.data[i] === 0,
        );
        return {
          body: stage.count(plain),
          beyond: beyond.length,
          twin: [stage.count(halfWay, 1), stage.count(end, 1)],
          left: stage.count(end, -3, 1),
          outcome: await done,
        };
      }),
    );
    const { body, beyond } = result;
    expect(body).toBeGreaterThan(80);
    expect(beyond).toBeGreaterThan(8);
    expect(result).toMatchObject({ twin: [body, body], left: 0, outcome: 'finished' });
  });

  test("an instance's pieces start on that instance", async () => {
    const result = await page.evaluate(() =>
      three.onStage((stage) => {
        const { THREE } = three;
        const crowd = new THREE.InstancedMesh(
          new THREE.BoxGeometry(),
          new THREE.MeshBasicMaterial(),
          2,
        );
        [2, -2].forEach((x, i) => {
          crowd.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, 0, 0));
          crowd.setColorAt(i, new THREE.Color(i === 0 ? '#00ff00' : '#ff0000'));
        });
        stage.scene.add(crowd);
        const fx = stage.effects.attach(crowd, three.parseMaterial('use = ["dust"]'), {
          instance: 1,
        });
        void fx.play('dust');
        stage.effects.advance(0.6);
        const picture = stage.render();
        const isRed = ([r, g]: number[]) => r > g;
        const flying = stage.count(picture, -1.5, 0, isRed) + stage.count(picture, -3, -2.5, isRed);
        return {
          flying,
          bystander: stage.count(picture, 1.5, 3, ([r, g]) => r === 0 && g === 255),
        };
      }),
    );
    expect(result.flying).toBeGreaterThan(4);
    expect(result.bystander).toBe(16 * 16);
  });

  test("a direction in the world stays the world's when the actor turns", async () => {
    const shown = await page.evaluate(
      (text) =>
        three.onStage((stage) => {
          const actor = stage.add(0, new three.THREE.MeshBasicMaterial()).rotateZ(Math.PI);
          return ['', 'in_world = ["wipe.angle"]\n'].map((head) => {
            stage.effects.attach(actor, three.parseMaterial(head + text)).set('wipe.amount', 0.5);
            return [-0.4, 0.4].map((x) => stage.at(stage.render(), x)[0]);
          });
        }),
      wipe,
    );
    expect(shown).toEqual([
      [255, 0],
      [0, 255],
    ]);
  });
});

describe('needs nothing from the game', () => {
  test.for(['remove', 'remove its parent', 'clear its scene', 'dispose', 'dispose its scene'])(
    'after "%s", its plays are cancelled and its actor is freed',
    async (how) => {
      const result = await page.evaluate(
        (how) =>
          three.onStage(async ({ scene, effects }) => {
            const actor = new three.THREE.Mesh();
            const parent = new three.THREE.Group().add(actor);
            scene.add(parent);
            const fx = effects.attach(actor, three.parseMaterial('use = ["die"]'));
            const outcome = fx.play('die');
            // Moving it within a frame is no end.
            parent.remove(actor).add(actor);
            effects.advance(0.1);
            const before = effects.world.actorCount();
            const ends: Record<string, () => unknown> = {
              remove: () => actor.removeFromParent(),
              'remove its parent': () => parent.removeFromParent(),
              'clear its scene': () => scene.clear(),
              dispose: () => actor.dispose(),
              'dispose its scene': () => scene.dispose(),
            };
            ends[how]();
            effects.advance(5);
            return [before, await outcome, effects.world.actorCount(), fx.attached];
          }),
        how,
      );
      expect(result).toEqual([1, 'cancelled', 0, false]);
    },
  );

  test('a hot reload keeps the play, and a lost context the picture', async () => {
    const result = await page.evaluate(() =>
      three.onStage(async (stage) => {
        const actor = stage.add(0, new three.THREE.MeshBasicMaterial());
        const [first, second] = ['#00ff00', '#ff0000'].map((color) =>
          three.parseMaterial(
            `use = ["die", "select"]\neffects.flash = { amount = 1, color = "${color}" }`,
          ),
        );
        const fx = stage.effects.attach(actor, first);
        void fx.play('select');
        const before = stage.at(stage.render(), 0);
        stage.effects.replaceMaterial(first, second);
        first.dispose();
        const after = stage.at(stage.render(), 0);
        void fx.play('die');
        stage.effects.advance(0.8);
        const picture = stage.render();
        await stage.loseAndRestore(() => stage.renderer.render(stage.scene, stage.camera));
        const restored = stage.apart(stage.render(), picture);
        return { before, after, playing: fx.playing('select'), restored };
      }),
    );
    expect(result).toEqual({ before: [0, 255, 0], after: red, playing: true, restored: 0 });
  });

  test('after prepare nothing is compiled, and after dispose nothing is left', async () => {
    const result = await page.evaluate(() =>
      three.onStage((stage) => {
        const { info } = stage.renderer;
        const held = () => [info.programs?.length, info.memory.textures];
        const actor = stage.add(0, new three.THREE.MeshBasicMaterial());
        const plain = stage.render();
        const before = held();
        const fx = stage.effects.attach(actor, three.parseMaterial('use = ["hit", "select"]'));
        stage.effects.prepare(stage.scene, stage.camera);
        const prepared = info.programs?.length;
        for (const clip of ['hit', 'select']) {
          void fx.play(clip);
          stage.render();
        }
        const played = info.programs?.length;
        stage.effects.dispose();
        return {
          prepared,
          played,
          before,
          after: held(),
          apart: stage.apart(stage.render(), plain),
        };
      }),
    );
    expect(result.played).toBe(result.prepared);
    expect(result.prepared).toBeGreaterThan(result.before[0] ?? Infinity);
    expect(result.after).toEqual(result.before);
    expect(result.apart).toBe(0);
  });
});

describe('what it cannot do', () => {
  test('it shows the rest, and says so once, by name', async () => {
    const result = await page.evaluate(() =>
      three.onStage((stage) => {
        const { THREE } = three;
        const replaced = new THREE.MeshBasicMaterial({ name: 'lava' });
        replaced.onBeforeCompile = (shader) => {
          shader.fragmentShader = new THREE.ShaderMaterial().fragmentShader;
        };
        const parts: Mesh[] = [
          stage.add(-2, new THREE.MeshBasicMaterial({ color: '#0000ff' })),
          stage.add(0, new THREE.ShaderMaterial({ name: 'portal' })),
          stage.add(2, replaced),
        ];
        const label = Object.assign(new THREE.Sprite().translateY(1.5), { name: 'label' });
        const actor = new THREE.Group().add(...parts, label);
        stage.scene.add(actor);
        const text = 'effects = { flash.amount = 1, shadow.amount = 1 }';
        stage.effects.attach(actor, three.parseMaterial(text));
        const colors = [-2, 0, 2].map((x) => stage.at(stage.render(), x));
        stage.scene.remove(actor);
        stage.effects.advance(0);
        stage.scene.add(actor);
        stage.effects.advance(0);
        return { colors, warnings: stage.warnings };
      }),
    );
    expect(result.colors).toEqual([white, red, red]);
    expect(result.warnings).toEqual(
      ['effect "shadow"', 'Sprite "label"', 'ShaderMaterial "portal"', '"lava"', 'came back'].map(
        (words) => expect.stringContaining(words),
      ),
    );
  });

  test('wrong arguments are refused with their cure', async () => {
    const messages = await page.evaluate(() =>
      three.onStage(async ({ effects }) => {
        const { THREE, failure } = three;
        const [hit, die] = ['hit', 'die'].map((name) => three.parseMaterial(`use = ["${name}"]`));
        const crowd = new THREE.InstancedMesh(undefined, undefined, 2);
        effects.attach(crowd, hit, { instance: 0 });
        return [
          await failure(() => three.createEffects({ isWebGPURenderer: true } as never)),
          await failure(() => effects.attach({ scene: crowd } as never, hit)),
          await failure(() => effects.attach(new THREE.Mesh(), hit, { instance: 0 })),
          await failure(() => effects.attach(crowd, hit, { instance: 2 })),
          await failure(() => effects.attach(crowd, die, { instance: 1 })),
          `${effects.world.actorCount()} actor`,
        ];
      }),
    );
    expect(messages).toEqual(
      [
        /WebGPURenderer.*Pass a WebGLRenderer/,
        /its `scene`/,
        /no instances/,
        /2 among 2/,
        /one material/,
        /^1 actor/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

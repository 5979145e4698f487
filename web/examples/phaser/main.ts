// Slimes close in on a knight. They are Phaser's own Sprites, out of a Group; he is a Container.

import { init, parseMaterial } from 'actorfx/2d';
import { createEffects, type Fx, type PhaserEffects } from 'actorfx/phaser';
import * as Phaser from 'phaser';

import partsUrl from '../../../demo/art/knight-parts.png';
import slimeUrl from '../../../demo/art/slime.png';
import backdropUrl from '../../../examples/arena/backdrop.png';
import { addKnight } from './knight';

await init();
const deaths = ['incinerate', 'shatter', 'smite', 'dust'];
const slimeLook = parseMaterial(
  `use = ${JSON.stringify(['spawn', 'select', 'strike', ...deaths])}`,
);
const knightLook = parseMaterial('use = ["spawn", "hit", "incinerate"]');
const tints = [0xffffff, 0xffd070, 0x80e0ff];
const centre = { x: 560, y: 450 };

class Slime extends Phaser.GameObjects.Sprite {
  fx!: Fx;
  health = 0;
  readonly bar = this.scene.add.rectangle(0, 0, 60, 7, 0xff6b7a);
}

class Arena extends Phaser.Scene {
  private effects!: PhaserEffects;
  private knight!: Fx;
  private slimes?: Phaser.GameObjects.Group;
  private hearts = 3;
  private spawned = 0;
  private slain = 0;

  preload(): void {
    this.load.image('backdrop', backdropUrl).image('slime', slimeUrl).image('knight', partsUrl);
  }

  async create(): Promise<void> {
    this.add.image(560, 350, 'backdrop');
    const style = { fontFamily: 'sans-serif', fontSize: 24, fontStyle: 'bold', color: '#ffe9b0' };
    this.add.text(560, 664, 'Click the slimes', style).setOrigin(0.5).setDepth(1000);
    this.effects = await createEffects(this);
    this.knight = this.effects.attach(addKnight(this, centre.x, centre.y), knightLook);
    this.slimes = this.add.group({
      classType: Slime,
      defaultKey: 'slime',
      maxSize: 9,
      createCallback: (slime) => this.equip(slime as Slime),
    });
    this.time.addEvent({ delay: 900, startAt: 900, loop: true, callback: () => this.spawn() });
    document.body.dataset.ready = '';
  }

  update(time: number, delta: number): void {
    for (const slime of (this.slimes?.getMatching('active', true) ?? []) as Slime[]) {
      const way = new Phaser.Math.Vector2(centre).subtract(slime);
      if (slime.health > 0 && !slime.fx.playing('spawn')) {
        const hop = Math.sin(time / 130 + slime.y);
        slime.setScale(0.62 - 0.03 * hop, 0.62 + 0.04 * hop).setFlipX(way.x < 0);
        slime.copyPosition(
          way
            .clone()
            .setLength(0.04 * delta)
            .add(slime),
        );
        if (way.length() < 110) {
          void this.hurt(slime, slime.health);
          void this.hurtKnight();
        }
      }
      slime
        .setDepth(slime.y)
        .bar.setDepth(slime.y)
        .setPosition(slime.x, slime.y + 12);
      slime.bar.scaleX = slime.health / 2;
    }
  }

  /** Once for each Sprite of the pool. */
  private equip(slime: Slime): void {
    slime.fx = this.effects.attach(slime, slimeLook);
    slime
      .setOrigin(0.5, 0.92)
      .setInteractive({ useHandCursor: true })
      .on('pointerover', () => slime.health > 0 && void slime.fx.play('select'))
      .on('pointerout', () => slime.fx.stop('select'))
      .on('pointerdown', () => slime.health > 0 && void this.hurt(slime, 1));
  }

  private spawn(): void {
    const angle = 2.4 * this.spawned; // The golden angle spreads them evenly.
    const [x, y] = [centre.x + 460 * Math.cos(angle), centre.y - 10 + 170 * Math.sin(angle)];
    const slime = this.slimes?.get(x, y) as Slime | null;
    if (slime) {
      slime
        .setActive(true)
        .setVisible(true)
        .setScale(0.62)
        .setTint(tints[this.spawned++ % 3]);
      slime.health = 2;
      slime.fx.reset();
      void slime.fx.play('spawn');
    }
  }

  private async hurt(slime: Slime, damage: number): Promise<void> {
    slime.health -= damage;
    void slime.fx.play('strike');
    if (slime.health === 0) {
      slime.fx.stop('select');
      this.cameras.main.shake(120, 0.004);
      await slime.fx.play(deaths[this.slain++ % deaths.length]);
      this.slimes?.killAndHide(slime);
    }
  }

  private async hurtKnight(): Promise<void> {
    if (this.hearts > 0) {
      void this.knight.play('hit');
      if (--this.hearts === 0 && (await this.knight.play('incinerate')) === 'finished') {
        await this.knight.play('spawn');
        this.hearts = 3;
      }
    }
  }
}

const game = new Phaser.Game({
  type: Phaser.WEBGL,
  scale: { width: 1120, height: 700, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  scene: Arena,
});

// For the tests, which step the clock themselves.
Object.assign(window, { game });

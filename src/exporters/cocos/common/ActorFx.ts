import { _decorator, assetManager, Component, director, Director, error, Material, Node, warn } from "cc";
import { EDITOR_NOT_IN_PREVIEW } from "cc/env";
import { fromNumbers, pack, toNumbers } from "./convert";
import type { FxGiven, FxShown, FxValue } from "./convert";
import type { Clip, Definition } from "./definition";
import type { Part } from "./part";
import { Player } from "./player";
import type { Assignment, Outcome } from "./player";
import { named } from "./values";

const { ccclass, disallowMultiple, executionOrder, property } = _decorator;

export type FxOutcome = Outcome;

/** The type of each per-actor parameter, by name. */
export type FxTypes = Record<string, keyof FxGiven>;

export interface FxPlayOptions<Types extends FxTypes = FxTypes> {
  /** Seconds until it starts. */
  delay?: number;
  /** Above 0. */
  speed?: number;
  /** Per-actor parameters that keep these values while this play lasts. */
  set?: { [Name in keyof Types]?: FxGiven[Types[Name]] };
}

const MAX_TIME_SCALE = 1000;

let nextSeed = 0;
/** Enabled components, and those that were told to play before they were. */
const watched = new Map<ActorFx, Player>();

/**
 * The effects of one actor. Each exported material has a subclass, which is the one to add to a
 * node. A call with a wrong name or number logs an error and changes nothing.
 */
@ccclass("actorfx.ActorFx")
@disallowMultiple
// Before other scripts, so that a clip played in their update is drawn from its very start.
@executionOrder(-100)
export abstract class ActorFx<ClipName extends string = string, Types extends FxTypes = FxTypes> extends Component {
  /** Emitted on the node, with the clip's name, when its last loop finishes. */
  static readonly CLIP_ENDED = "actorfx-clip-ended";

  @property({ type: Material, tooltip: "The .mtl that was exported with this script, or a copy of it." })
  material: Material | null = null;

  @property({
    type: [Node],
    tooltip: "The nodes that show the effects, with those below them. Empty: this node.",
  })
  parts: Node[] = [];

  @property({ step: 1, min: -1, tooltip: "Shifts noise. -1 gives each actor another." })
  seed = -1;

  private state: Player | null = null;
  private found: Part[] | null = null;
  private packed: Float32Array | null = null;
  private drawnSeed = 0;
  private isPaused = false;
  private scale = 1;
  private missedMaterial = false;

  protected abstract get definition(): Definition;
  protected abstract partOn(node: Node): Part | null;

  /** Never rejects. It is cancelled by `stop`, by a restart, and when the node is deactivated. */
  play(clip: ClipName, options: FxPlayOptions<Types> = {}): Promise<FxOutcome> {
    return new Promise((resolve) => {
      const { delay = 0, speed = 1 } = options;
      const found = this.clip(clip);
      const overrides = this.overrides(options.set ?? {});
      const valid = this.check(delay >= 0, "delay", delay) && this.check(speed > 0, "speed", speed);
      if (!found || !overrides || !valid || !this.isValid) {
        resolve("cancelled");
        return;
      }
      this.player.play(found, delay, speed, overrides, resolve);
      if (!this.enabledInHierarchy) this.watch();
    });
  }

  /** Ends one clip, or all. Nothing is held. */
  stop(clip?: ClipName): void {
    const found = clip === undefined ? undefined : this.clip(clip);
    if (found || clip === undefined) this.player.stop(found);
  }

  /** True from `play` until the clip ends, including its delay. */
  playing(clip: ClipName): boolean {
    const found = this.clip(clip);
    return found !== undefined && this.player.playing(found);
  }

  /** Moves a running clip to `seconds` from its start, counted at speed 1. Raises no event. */
  seek(clip: ClipName, seconds: number): void {
    const found = this.clip(clip);
    if (found && this.check(seconds >= 0, "seek time", seconds) && !this.player.seek(found, seconds)) {
      this.report(`the clip "${clip}" is not running. Play it first.`);
    }
  }

  /** Sets the actor's own value, which shows whenever no clip drives the parameter. */
  set<Name extends keyof Types & string>(parameter: Name, value: FxGiven[Types[Name]]): void {
    const assignment = this.assignment(parameter, value);
    if (assignment) this.player.set(assignment);
  }

  /** The value that shows now. A colour is four linear numbers. */
  get<Name extends keyof Types & string>(parameter: Name): FxShown[Types[Name]] {
    const found = this.lookUp(this.definition.parameters, parameter, "per-actor parameter");
    const values = this.player.values();
    const numbers = found ? found.initial.map((_, i) => values[found.offset + i]) : [NaN];
    return fromNumbers(numbers) as FxShown[Types[Name]];
  }

  /** Clips with `clock = "real"` ignore this, `timeScale` and `hitStop`. */
  get paused(): boolean {
    return this.isPaused;
  }
  set paused(paused: boolean) {
    this.isPaused = paused;
    this.player.setRate(paused ? 0 : this.scale);
  }

  /** From 0 to 1000. */
  get timeScale(): number {
    return this.scale;
  }
  set timeScale(scale: number) {
    if (!this.check(scale >= 0, "time scale", scale)) return;
    this.scale = Math.min(scale, MAX_TIME_SCALE);
    this.player.setRate(this.isPaused ? 0 : this.scale);
  }

  /** Stands still for `seconds`. Of two that overlap, the later end counts. */
  hitStop(seconds: number): void {
    if (this.check(seconds >= 0, "hit-stop", seconds)) this.player.hitStop(seconds);
  }

  /** Looks for renderers again, before the next draw. Call it after adding or removing a part. */
  refresh(): void {
    for (const part of this.found ?? []) part.release();
    this.found = null;
  }

  protected onEnable(): void {
    this.drawnSeed = nextSeed++;
    this.watch();
    if (EDITOR_NOT_IN_PREVIEW && !this.material) {
      assetManager.loadAny<Material>(this.definition.uuid, (failure, material) => {
        if (!failure && this.isValid && !this.material) this.material = material;
      });
    }
  }

  protected onDisable(): void {
    this.forget();
    // A node that goes into a pool keeps its renderers as they are, for its next life.
    if (this.node.activeInHierarchy) this.refresh();
  }

  protected onDestroy(): void {
    this.forget();
    this.refresh();
  }

  protected update(seconds: number): void {
    if (EDITOR_NOT_IN_PREVIEW) return;
    const player = this.player;
    player.advance(seconds);
    if (player.ended.length === 0) return;
    for (const clip of player.ended.splice(0)) this.node.emit(ActorFx.CLIP_ENDED, clip);
  }

  private get player(): Player {
    return this.state ?? (this.state = new Player(this.definition));
  }

  /** Cancels every play and goes back to the material's values. */
  private forget(): void {
    watched.delete(this);
    this.state?.stop();
    this.state = null;
    this.isPaused = false;
    this.scale = 1;
  }

  private watch(): void {
    if (!director.hasEventListener(Director.EVENT_BEFORE_DRAW, ActorFx.showAll)) {
      director.on(Director.EVENT_BEFORE_DRAW, ActorFx.showAll);
    }
    watched.set(this, this.player);
  }

  /** After all scripts, animations and layouts, and also while the director is paused. */
  private static showAll(): void {
    watched.forEach((player, actor) => {
      if (actor.isValid && actor.enabledInHierarchy) {
        actor.show();
      } else {
        // It may never hear of its own destruction, so its promises are settled here.
        watched.delete(actor);
        player.stop();
      }
    });
  }

  private show(): void {
    const { layout, material } = this.definition;
    if (!this.material) {
      if (!this.missedMaterial && !EDITOR_NOT_IN_PREVIEW) {
        warn(`actorfx: "${this.node.name}" has no material. Drag ${material} onto its Material.`);
      }
      this.missedMaterial = true;
      return;
    }
    if (!this.found) {
      this.found = [];
      for (const root of this.parts.length > 0 ? this.parts : [this.node]) this.collect(root, this.found);
    }
    this.packed ??= new Float32Array(Math.ceil(layout.floats / 4) * 4);
    pack(this.player.values(), this.seed < 0 ? this.drawnSeed : this.seed, layout, this.packed);
    for (const part of this.found) part.show(this.material, this.packed);
  }

  /** A node with effects of its own is another actor. */
  private collect(node: Node | null, parts: Part[]): void {
    if (!node?.isValid || (node !== this.node && node.getComponent(ActorFx))) return;
    const part = this.partOn(node);
    if (part) parts.push(part);
    for (const child of node.children) this.collect(child, parts);
  }

  private clip(name: string): Clip | undefined {
    return this.lookUp(this.definition.clips, name, "clip");
  }

  private assignment(name: string, given: FxValue): Assignment | undefined {
    const parameter = this.lookUp(this.definition.parameters, name, "per-actor parameter");
    if (!parameter) return undefined;
    const count = parameter.initial.length;
    const value = toNumbers(given, count);
    if (value.length === count && value.every(Number.isFinite)) return { parameter, value };
    this.report(`"${name}" takes a finite ${["number", "Vec2", "Vec3", "Color"][count - 1]}.`);
    return undefined;
  }

  private overrides(given: Partial<Record<string, FxValue>>): Assignment[] | undefined {
    const overrides: Assignment[] = [];
    for (const name of Object.keys(given)) {
      if (this.definition.phases.some((phase) => phase.rate === name)) {
        this.report(`"${name}" is a rate, which a play cannot drive. Use set.`);
        return undefined;
      }
      const assignment = this.assignment(name, given[name] as FxValue);
      if (!assignment) return undefined;
      overrides.push(assignment);
    }
    return overrides;
  }

  private lookUp<T extends { name: string }>(items: T[], name: string, kind: string): T | undefined {
    const found = named(items, name);
    if (!found) {
      const valid = items.map((item) => item.name).join(", ") || "none";
      this.report(`there is no ${kind} "${name}"; it has ${valid}. Add it to the material and export again.`);
    }
    return found;
  }

  private check(inRange: boolean, what: string, value: number): boolean {
    if (inRange && Number.isFinite(value)) return true;
    this.report(`a ${what} of ${value} is not allowed.`);
    return false;
  }

  private report(text: string): void {
    error(`actorfx: ${this.definition.material}: ${text}`);
  }
}

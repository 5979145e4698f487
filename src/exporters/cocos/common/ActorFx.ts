import { _decorator, assetManager, Component, director, Director, error, Material, Node, warn } from "cc";
import { EDITOR_NOT_IN_PREVIEW } from "cc/env";
import { Arguments } from "./arguments";
import { fromNumbers } from "./convert";
import type { FxGiven, FxShown } from "./convert";
import type { Definition } from "./definition";
import type { Body } from "./part";
import { Player } from "./player";
import type { Outcome } from "./play";
import type { FlashLimit } from "./values";

const { ccclass, disallowMultiple, executionOrder, property } = _decorator;

export type FxOutcome = Outcome;

/** The type of each per-actor parameter, by name. */
export type FxTypes = Record<string, keyof FxGiven>;

export interface FxPlayOptions<Types extends FxTypes = FxTypes> {
  /** Seconds until it starts. */
  delay?: number;
  /** Above 0. */
  speed?: number;
  /** Runs it backwards. A play that runs the other way turns round where it stands. */
  reverse?: boolean;
  /** Called whenever this play passes one of the clip's markers. */
  onMarker?: (name: string) => void;
  /** Per-actor parameters that keep these values while this play lasts. */
  set?: { [Name in keyof Types]?: FxGiven[Types[Name]] };
}

export interface FxStopOptions {
  /** Seconds over which its values fade away. */
  fade?: number;
}

export type FxFlashLimit = Partial<FlashLimit>;

const MAX_TIME_SCALE = 1000;

let nextSeed = 0;
let flashLimit: FlashLimit | null = null;
/** The component that each renderer shows. */
const owners = new WeakMap<Component, ActorFx>();
/** Enabled components, and those that were told to play before they were. */
const watched = new Map<ActorFx, Player>();

/** On the way to the next scene, the engine deactivates a persistent node for a moment. */
function isChangingScene(node: Node): boolean {
  for (let at: Node | null = node; at?.active; at = at.parent) {
    if (director.isPersistRootNode(at)) return true;
  }
  return false;
}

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
  /** Emitted on the node, with the marker's name and the clip's, when a play passes a marker. */
  static readonly CLIP_MARKER = "actorfx-clip-marker";

  /**
   * For players who are sensitive to flashes: no actor flashes above `strength` (0 to 1; 0.35 unless
   * given), or more than `rate` times a second (3). Null lifts the limit.
   */
  static setFlashLimit(limit: FxFlashLimit | null): void {
    const { strength = 0.35, rate = 3 } = limit ?? {};
    if (strength >= 0 && strength <= 1 && rate > 0 && Number.isFinite(rate)) {
      flashLimit = limit ? { strength, rate } : null;
    } else {
      error("actorfx: the flash limit is out of range. Use a strength from 0 to 1 and a finite rate above 0.");
    }
  }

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
  private checker: Arguments | null = null;
  private drawing: Body | null = null;
  private claimed: Component[] = [];
  /** The components that have some of its renderers, for now. */
  private rivals: ActorFx[] = [];
  private drawnSeed = -1;
  private isPaused = false;
  private scale = 1;

  protected abstract get definition(): Definition;
  /** The renderer of that node, if it is of a kind that this target draws. */
  protected abstract rendererOn(node: Node): Component | null;
  protected abstract bodyOf(renderers: Component[]): Body;

  /** Never rejects. It is cancelled by `stop`, `reset`, a restart, and when the node is deactivated. */
  play(clip: ClipName, options?: FxPlayOptions<Types> | null): Promise<FxOutcome> {
    return new Promise((settle) => {
      const { delay = 0, speed = 1, reverse = false, set, onMarker } = options ?? {};
      const given = this.given;
      const found = given.clip(clip);
      const overrides = given.overrides(set ?? {});
      const valid = given.check(delay >= 0, "delay", delay) && given.check(speed > 0, "speed", speed);
      if (!found || !overrides || !valid || !this.isValid) {
        settle("cancelled");
        return;
      }
      this.player.play(found, { delay, speed, reverse: Boolean(reverse), overrides }, { settle, onMarker });
      if (!this.enabledInHierarchy) this.watch();
    });
  }

  /** Ends one clip, or all. Nothing is held. */
  stop(clip?: ClipName | null, options?: FxStopOptions | null): void;
  stop(options: FxStopOptions): void;
  stop(which?: ClipName | FxStopOptions | null, options?: FxStopOptions | null): void {
    const [clip, asked] = which && typeof which === "object" ? [undefined, which] : [which, options];
    const fade = asked?.fade ?? 0;
    const all = clip === undefined || clip === null;
    const found = all ? undefined : this.given.clip(clip);
    if ((found || all) && this.given.check(fade >= 0, "fade", fade)) this.player.stop(found, fade);
  }

  /** As new: no plays, the material's values, and a clock that runs. The seed stays. */
  reset(): void {
    this.forget();
    if (this.enabledInHierarchy) this.watch();
  }

  /** True from `play` until the clip ends or is stopped, including its delay. */
  playing(clip: ClipName): boolean {
    const found = this.given.clip(clip);
    return found !== undefined && this.player.playing(found);
  }

  /** Moves a running clip to `seconds` from its start, counted at speed 1. Raises no event. */
  seek(clip: ClipName, seconds: number): void {
    const found = this.given.clip(clip);
    if (found && this.given.check(seconds >= 0, "seek time", seconds) && !this.player.seek(found, seconds)) {
      this.given.report(`the clip "${clip}" is not running. Play it first.`);
    }
  }

  /** Sets the actor's own value, which shows whenever no clip drives the parameter. */
  set<Name extends keyof Types & string>(parameter: Name, value: FxGiven[Types[Name]]): void {
    const assignment = this.given.assignment(parameter, value);
    if (assignment) this.player.set(assignment);
  }

  /** The value that shows now. A colour is four linear numbers. */
  get<Name extends keyof Types & string>(parameter: Name): FxShown[Types[Name]] {
    const found = this.given.parameter(parameter);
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
    if (!this.given.check(scale >= 0, "time scale", scale)) return;
    this.scale = Math.min(scale, MAX_TIME_SCALE);
    this.player.setRate(this.isPaused ? 0 : this.scale);
  }

  /** Stands still for `seconds`. Of two that overlap, the later end counts. */
  hitStop(seconds: number): void {
    if (this.given.check(seconds >= 0, "hit-stop", seconds)) this.player.hitStop(seconds);
  }

  /** Looks for renderers again, before the next draw. Call it after adding or removing a part. */
  refresh(): void {
    this.drawing?.release();
    this.drawing = null;
    for (const renderer of this.claimed.splice(0)) owners.delete(renderer);
  }

  protected onEnable(): void {
    if (this.drawnSeed < 0) this.drawnSeed = nextSeed++;
    this.watch();
    if (EDITOR_NOT_IN_PREVIEW && !this.material) {
      assetManager.loadAny<Material>(this.definition.uuid, (failure, material) => {
        if (!failure && this.isValid && !this.material) this.material = material;
      });
    }
  }

  protected onDisable(): void {
    if (this.enabled && !this.node.activeInHierarchy && isChangingScene(this.node)) return;
    this.forget();
    this.drawnSeed = -1;
    // A node that goes into a pool keeps its renderers as they are, for its next life.
    if (this.node.activeInHierarchy) this.refresh();
  }

  protected onDestroy(): void {
    this.forget();
    this.refresh();
  }

  protected update(seconds: number): void {
    if (EDITOR_NOT_IN_PREVIEW) return;
    for (const { clip, marker, listeners } of this.player.advance(seconds)) {
      if (marker === undefined) {
        this.node.emit(ActorFx.CLIP_ENDED, clip);
      } else {
        for (const { onMarker } of listeners) onMarker?.(marker);
        this.node.emit(ActorFx.CLIP_MARKER, marker, clip);
      }
    }
  }

  private get player(): Player {
    const player = this.state ?? (this.state = new Player(this.definition));
    player.setFlashLimit(flashLimit);
    return player;
  }

  private get given(): Arguments {
    return this.checker ?? (this.checker = new Arguments(this.definition));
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
    const material = this.usableMaterial();
    if (!material || this.rivals.some((rival) => !rival.drawing)) this.refresh();
    if (!material) return;
    if (!this.drawing) {
      this.rivals = [];
      for (const root of this.parts.length > 0 ? this.parts : [this.node]) this.collect(root);
      this.drawing = this.bodyOf(this.claimed);
    }
    const values = this.player.values();
    const active = this.definition.effects.filter(({ index }) => values[index] > 0);
    if (active.length > 0 && this.claimed.length + this.rivals.length === 0) {
      this.complain(
        "has no renderer to show its effects. Check its Parts and the export's --target, or call refresh().",
      );
    }
    this.drawing.show({ material, values, active, seed: this.seed < 0 ? this.drawnSeed : this.seed });
  }

  private usableMaterial(): Material | null {
    const { material, signature } = this.definition;
    if (!signature) {
      this.complain(`has a component from an earlier actorfx. Export the material of ${material} again.`);
    } else if (!this.material) {
      if (!EDITOR_NOT_IN_PREVIEW) this.complain(`has no material. Drag ${material} onto its Material.`);
    } else if (!this.material.passes[0]?.properties[signature]) {
      this.complain(`has a Material that is not its component's, and shows no effects. Drag ${material} there.`);
    } else {
      return this.material;
    }
    return null;
  }

  /** A node with effects of its own is another actor. */
  private collect(node: Node | null): void {
    if (!node?.isValid || (node !== this.node && node.getComponent(ActorFx))) return;
    const renderer = this.rendererOn(node);
    const owner = renderer && owners.get(renderer);
    if (owner && owner !== this && owner.enabledInHierarchy) {
      this.rivals.push(owner);
      this.complain(
        `has ${this.definition.material}, but "${node.name}" already shows ${owner.definition.material}. ` +
          "Keep one component, and put all the effects into its material.",
      );
    } else if (renderer && owner !== this) {
      owner?.refresh();
      owners.set(renderer, this);
      this.claimed.push(renderer);
    }
    for (const child of node.children) this.collect(child);
  }

  private complain(text: string): void {
    if (this.given.isNew(text)) warn(`actorfx: "${this.node.name}" ${text}`);
  }
}

// Most state is known on the page's side of a browser: bindings, switches, the viewport. For the
// parameters here, Chromium's getParameter waits until the GPU process has caught up. So each is
// asked for once, and from then on followed through the functions that set it.

/** Each function that sets kept state, and where in its arguments it has which parameter. */
type Setters = Record<string, Record<number, number>>;

const srcRgb = 0x80c9;
const dstRgb = 0x80c8;
const srcAlpha = 0x80cb;
const dstAlpha = 0x80ca;
const equationRgb = 0x8009;
const equationAlpha = 0x883d;
const colorWritemask = 0x0c23;
const depthWritemask = 0x0b72;
const depthFunc = 0x0b74;
const cullFaceMode = 0x0b45;
const frontFace = 0x0b46;
const unpackRowLength = 0x0cf2;
const provokingVertex = 0x8e4f;
const clipOrigin = 0x935c;
const clipDepthMode = 0x935d;

const setters: Setters = {
  blendFunc: { [srcRgb]: 0, [dstRgb]: 1, [srcAlpha]: 0, [dstAlpha]: 1 },
  blendFuncSeparate: { [srcRgb]: 0, [dstRgb]: 1, [srcAlpha]: 2, [dstAlpha]: 3 },
  blendEquation: { [equationRgb]: 0, [equationAlpha]: 0 },
  blendEquationSeparate: { [equationRgb]: 0, [equationAlpha]: 1 },
  colorMask: { [colorWritemask]: 0 },
  depthMask: { [depthWritemask]: 0 },
  depthFunc: { [depthFunc]: 0 },
  cullFace: { [cullFaceMode]: 0 },
  frontFace: { [frontFace]: 0 },
  pixelStorei: { [unpackRowLength]: 1 },
  provokingVertexWEBGL: { [provokingVertex]: 0 },
  clipControlEXT: { [clipOrigin]: 0, [clipDepthMode]: 1 },
};

/** WebGL ignores a call with a bad argument. False where it might have: the state is then asked. */
function isSurelyTaken(parameter: number, value: number): boolean {
  const within = (low: number, high: number): boolean => value >= low && value <= high;
  switch (parameter) {
    case colorWritemask:
    case depthWritemask:
      return true;
    case equationRgb:
    case equationAlpha:
      return within(0x8006, 0x8008) || within(0x800a, 0x800b);
    case depthFunc:
      return within(0x200, 0x207);
    case cullFaceMode:
      return within(0x404, 0x405) || value === 0x408;
    case frontFace:
      return within(0x900, 0x901);
    case unpackRowLength:
      return value >= 0;
    case provokingVertex:
      return within(0x8e4d, 0x8e4e);
    case clipOrigin:
      return within(0x8ca1, 0x8ca2);
    case clipDepthMode:
      return within(0x935e, 0x935f);
    default:
      // A blend factor. Not the constant ones, of which some pairs are refused.
      return within(0, 1) || within(0x300, 0x308);
  }
}

const keptParameters = new Set(Object.values(setters).flatMap(Object.keys).map(Number));
const byContext = new WeakMap<object, KeptState>();

/** One for each context, whatever the number of devices. It stays as long as the context does. */
export class KeptState {
  /** Null where it has to be asked for. */
  private readonly values = new Map<number, number[] | null>();
  private readonly watched = new WeakSet();

  private constructor(
    private readonly host: object,
    private readonly gl: WebGL2RenderingContext,
  ) {}

  /** The setters of `host` are followed, and `gl` is asked. They differ only for WebGL1. */
  static of(host: object, gl: WebGL2RenderingContext): KeptState {
    const kept = byContext.get(host) ?? new KeptState(host, gl);
    byContext.set(host, kept);
    return kept;
  }

  /** For a new device or a restored context. `extensions` are the objects of getExtension. */
  start(extensions: readonly object[]): void {
    this.values.clear();
    for (const owner of [this.host, ...extensions]) {
      if (!this.watched.has(owner)) {
        this.watched.add(owner);
        for (const [name, places] of Object.entries(setters)) {
          this.watch(owner, name, places, 0);
          this.watch(owner, `${name}iOES`, places, 1);
        }
      }
    }
  }

  /** Undefined for a parameter that is not kept. */
  read(parameter: number): readonly number[] | undefined {
    if (!keptParameters.has(parameter)) {
      return undefined;
    }
    const value =
      this.values.get(parameter) ?? [this.gl.getParameter(parameter)].flat().map(Number);
    this.values.set(parameter, value);
    return value;
  }

  /** With `skipped` 1, the first argument is a draw buffer. getParameter tells of buffer 0. */
  private watch(owner: object, name: string, places: Setters[string], skipped: number): void {
    const functions = owner as Partial<Record<string, (...args: unknown[]) => unknown>>;
    const original = functions[name];
    if (original === undefined) {
      return;
    }
    const set = Object.entries(places).map(([key, at]) => [Number(key), at + skipped] as const);
    const concerned = name === 'pixelStorei' ? unpackRowLength : skipped > 0 ? 0 : undefined;
    functions[name] = (...args) => {
      original.apply(owner, args);
      if (concerned === undefined || Number(args[0]) === concerned) {
        this.note(set, args);
      }
    };
  }

  private note(set: readonly (readonly [number, number])[], args: readonly unknown[]): void {
    let taken = true;
    for (const [parameter, place] of set) {
      taken &&= isSurelyTaken(parameter, Number(args[place]) | 0);
    }
    for (const [parameter, place] of set) {
      const value =
        this.values.get(parameter) ?? (parameter === colorWritemask ? [0, 0, 0, 0] : [0]);
      const isMask = parameter === colorWritemask || parameter === depthWritemask;
      for (let i = 0; i < value.length; i++) {
        value[i] = Number(isMask ? Boolean(args[place + i]) : args[place + i]) | 0;
      }
      this.values.set(parameter, taken ? value : null);
    }
  }
}

// What the entry of every engine's plug-in exports.

export { ActorfxError } from '../error.js';
export { loadMaterial, parseMaterial, type Material } from '../material.js';
export type { Effects, FxEvent } from './effects.js';
export type { Fx, FxPlayOptions } from './fx.js';
export type { FxOutcome } from './plays.js';

import type { Module } from '../../../src/bridge/module.js';
import { emptyTable } from '../document/toml.js';
import type { Outline } from './engine.js';

/** JSON has null for TOML's `inf` and `nan`. */
function revive(_key: string, value: unknown): unknown {
  const isTable = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isTable ? Object.assign(emptyTable(), value) : (value ?? NaN);
}

/** It needs no GL context. */
export function readOutline(module: Module, text: string): Outline {
  return JSON.parse(module.call('material_outline', [text]).text(), revive) as Outline;
}

// Exports materials with the command line, and loads their components over a stand-in engine.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { readEffect } from "./effect.mjs";
import { cc } from "./engine.mjs";

const root = join(dirname(fileURLToPath(import.meta.url)), "../../..");

export function program(name) {
  return join(process.env.ACTORFX_BIN ?? join(root, "build/bin"), name);
}

export class Project {
  folder = mkdtempSync(join(tmpdir(), "actorfx-cocos-"));
  assets = join(this.folder, "assets");
  transpiled = {};

  constructor() {
    process.on("exit", () => rmSync(this.folder, { recursive: true }));
  }

  /** Returns the path of the material file. */
  export(name, text, target = "sprite", ...options) {
    const file = join(this.folder, `${name}.fx.toml`);
    writeFileSync(file, text);
    const words = ["export", "cocos", file, "-o", this.assets, "--target", target, ...options];
    execFileSync(program("actorfx"), words, { stdio: "pipe" });
    return file;
  }

  read(name) {
    return readFileSync(join(this.assets, name), "utf8");
  }

  /** The `.mtl` of that name, as the stand-in engine would load it. */
  material(stem) {
    return new cc.Material(readEffect(this.read(`${stem}.effect`)).passes[0].properties);
  }

  /** A function from a script's name to its exports. `modules` stand in for "cc" and "cc/env". */
  async loader(modules) {
    const { default: ts } = await import("typescript");
    const compilerOptions = { target: "ES2015", module: "CommonJS", experimentalDecorators: true };
    const load = (name) => {
      if (!modules[name]) {
        const { outputText } = (this.transpiled[name] ??= ts.transpileModule(this.read(`${name}.ts`), { compilerOptions }));
        const require = (path) => load(path.startsWith(".") ? join(dirname(name), path) : path);
        new Function("exports", "require", outputText)((modules[name] = {}), require);
      }
      return modules[name];
    };
    return load;
  }
}

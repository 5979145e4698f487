import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

import { fileImports } from './files.js';

interface Program {
  _malloc(size: number): number;
  _main(count: number, words: number): number;
}

/** What Emscripten's JavaScript exports. */
type Start = (options: {
  print(line: string): void;
  printErr(line: string): void;
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): WebAssembly.Exports;
}) => Promise<Program>;

/** Runs the C++ command line with these arguments, and gives its exit status. */
export async function runProgram(words: string[]): Promise<number> {
  const start = createRequire(import.meta.url)('./cli.cjs') as Start;
  const module = new WebAssembly.Module(readFileSync(new URL('cli.wasm', import.meta.url)));
  let instance: WebAssembly.Instance;
  const memory = () => (instance.exports.memory as WebAssembly.Memory).buffer;
  const program = await start({
    print: (line) => process.stdout.write(line + '\n'),
    printErr: (line) => process.stderr.write(line + '\n'),
    instantiateWasm(imports, done) {
      instance = new WebAssembly.Instance(module, { ...imports, files: fileImports(memory) });
      done(instance);
      return instance.exports;
    },
  });

  const copyIn = (bytes: Uint8Array) => {
    const address = program._malloc(bytes.length);
    new Uint8Array(memory()).set(bytes, address);
    return address;
  };
  const addresses = ['actorfx', ...words].map((word) => copyIn(Buffer.from(word + '\0')));
  const argv = copyIn(new Uint8Array(Uint32Array.of(...addresses, 0).buffer));
  return program._main(addresses.length, argv);
}

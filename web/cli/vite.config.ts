import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import license from 'rollup-plugin-license';
import { defineConfig, type Plugin } from 'vite';

const inPackage = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

// One script, so that installing the package installs nothing else.
export default defineConfig({
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: { ssr: 'main.ts', outDir: '../dist/cli', emptyOutDir: true, target: 'node18' },
  plugins: [
    license({ thirdParty: { output: inPackage('dist/cli/licences/npm.txt') } }) as Plugin,
    {
      name: 'copy-program',
      closeBundle() {
        cpSync(inPackage('build/cli.js'), inPackage('dist/cli/cli.cjs'));
        cpSync(inPackage('build/cli.wasm'), inPackage('dist/cli/cli.wasm'));
        cpSync(inPackage('../build/codecs/wasm/licences'), inPackage('dist/cli/licences'), {
          recursive: true,
        });
      },
    },
  ],
});

import { readFileSync } from 'node:fs';
import license from 'rollup-plugin-license';
import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

/** The page is passed around alone, so it carries the licences of what is bundled into it. */
function licences(): Plugin[] {
  const packagesByText = new Map([
    [readFileSync(new URL('../../LICENSE', import.meta.url), 'utf8'), ['actorfx']],
    [readFileSync(new URL('../NOTICE', import.meta.url), 'utf8'), ['editor.wasm']],
  ]);
  return [
    license({
      thirdParty(dependencies) {
        for (const { name, license: kind, licenseText } of dependencies) {
          const text = licenseText ?? kind ?? '';
          packagesByText.set(text, [...(packagesByText.get(text) ?? []), name ?? '']);
        }
      },
    }) as Plugin,
    {
      name: 'licences-in-page',
      transformIndexHtml: {
        order: 'post',
        handler: () =>
          [...packagesByText].map(([text, names]) => ({
            tag: 'script',
            attrs: { type: 'text/plain', 'data-licence-of': names.join(' ') },
            children: text,
            injectTo: 'body',
          })),
      },
    },
  ];
}

export default defineConfig({
  plugins: [...licences(), viteSingleFile()],
  logLevel: 'warn',
  assetsInclude: ['**/*.glb'],
  build: {
    outDir: '../../build/editor',
    emptyOutDir: true,
    target: 'es2022',
    reportCompressedSize: false,
    modulePreload: false,
    rollupOptions: {
      onwarn(warning, warn) {
        // React libraries begin with "use client", which means nothing without a server.
        if (warning.code !== 'MODULE_LEVEL_DIRECTIVE') {
          warn(warning);
        }
      },
    },
  },
});

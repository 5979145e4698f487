import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts', 'editor/tests/**/*.test.ts'],
    // Without a GPU, one browser keeps every core busy.
    fileParallelism: false,
    // Playwright and Vite take seconds to import, so the files share them.
    isolate: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});

import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const built = fileURLToPath(new URL('dist', import.meta.url));

export default defineConfig({
  // Tests run what was built, and Node runs it: Vitest's own module runner is several times slower.
  resolve: {
    alias: [
      { find: /^palpa(\/\w+)?$/, replacement: `${built}$1/index.js` },
      { find: /^(\.\.\/)+src\//, replacement: `${built}/` },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 240_000,
    hookTimeout: 240_000,
    server: { deps: { external: [/\/web\/dist\//] } },
    maxWorkers: 2,
    execArgv: ['--no-warnings'],
  },
});

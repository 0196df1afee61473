import { resolve } from 'node:path';
import { defineConfig } from 'vite';

export default defineConfig({
  root: resolve(import.meta.dirname, '../..'),
  publicDir: false,
  envDir: false,
  ssr: { external: true },
  build: {
    ssr: 'ops/cli/main.ts',
    outDir: 'dist/server',
    target: 'node20.19',
    sourcemap: true,
    // All in one folder, so that `../web/` is the web app from any of them.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});

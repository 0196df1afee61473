import { resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/** Packages that are large, or read files beside their code. Each is imported only when needed. */
const LEFT_OUTSIDE = [
  '@aws-sdk/client-s3',
  '@embedpdf/pdfium',
  '@eventstore/db-client',
  '@grpc/grpc-js',
  'fontkit',
  'pdfkit',
  'playwright-core',
  'smtp-server',
  'stripe',
  'tesseract.js',
  'testcontainers',
  'tinypool',
  'undici',
];

/** Node loads a whole source map for one stack trace, and the packages' map is six times the size of ours. */
const unmappedPackages: Plugin = {
  name: 'unmapped-packages',
  generateBundle(_, bundle): void {
    for (const [name, file] of Object.entries(bundle)) {
      if (!name.startsWith('packages-')) continue;
      if (file.type === 'asset') delete bundle[name];
      else file.code = file.code.replace(/\/\/# sourceMappingURL=\S+\s*$/, '');
    }
  },
};

export default defineConfig({
  root: resolve(import.meta.dirname, '../..'),
  publicDir: false,
  envDir: false,
  plugins: [unmappedPackages],
  // Unbundled, resolving and loading the packages' files would take half of the startup time.
  ssr: { noExternal: true, external: LEFT_OUTSIDE },
  build: {
    ssr: 'ops/cli/main.ts',
    outDir: 'dist/server',
    target: 'node20.19',
    sourcemap: true,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      output: {
        // All in one folder, so that `../web/` is the web app from any of them.
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: { groups: [{ name: 'packages', test: /node_modules[\\/].*\.(?:[cm]?js|json)$/ }] },
        comments: { jsdoc: false },
        // Logs name an error by its class.
        keepNames: true,
      },
    },
  },
});

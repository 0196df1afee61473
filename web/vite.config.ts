import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { headStart } from './head-start.ts';
import { installable } from './installable.ts';
import { stills } from './stills/plugin.ts';

/** `import type` is erased before anything is resolved, so an import that gets here would ship server code. */
function serverTypesOnly(): Plugin {
  return {
    name: 'server-types-only',
    enforce: 'pre',
    resolveId(source, importer): void {
      if (source.startsWith('#command-api/')) {
        this.error(`${importer} imports a value from ${source}. The web app may only use "import type".`);
      }
    },
  };
}

const FIRST_CHUNKS = ['react', 'redux', 'router', 'main', 'lists', 'showcase', 'details'];

export default defineConfig({
  root: import.meta.dirname,
  plugins: [serverTypesOnly(), react(), stills(), headStart(), installable()],
  // amazon-cognito-identity-js expects Node's name for the global object.
  define: { global: 'globalThis' },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content policy allows no data: fonts or scripts.
    assetsInlineLimit: 0,
    // The PDF preview is this large, and is fetched only for a PDF.
    chunkSizeWarningLimit: 1400,
    rolldownOptions: {
      output: {
        // Chromium then compiles these while they download, and not on the main thread at each first call.
        postBanner: ({ name }) => (FIRST_CHUNKS.includes(name) ? '//# allFunctionsCalledOnLoad' : ''),
        codeSplitting: {
          groups: [
            // These change less often than our code, so browsers keep them across releases.
            { name: 'react', test: /node_modules[\\/](react|react-dom|scheduler)[\\/]/ },
            { name: 'redux', test: /node_modules[\\/](@reduxjs|react-redux|redux-saga)[\\/]/ },
            { name: 'router', test: /node_modules[\\/]react-router(-dom)?[\\/]/ },
            { name: 'start', tags: ['$initial'], priority: 1 },
            { name: 'main', test: /(app[\\/]main|landing-page)\.tsx$/ },
            // Left alone, each small module that a screen shares with another would be a request of its own.
            // Each of these takes what its screen needs and no group above has.
            // The input and the hook are here so that the login does not fetch the details for them.
            { name: 'lists', test: /(list-page|search-button|reading-input)\.tsx$|use-uncontrolled/ },
            { name: 'showcase', test: /showcase\.tsx$/ },
            { name: 'details', test: /details-page\.tsx$/ },
          ],
        },
      },
    },
  },
});

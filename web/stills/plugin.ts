import { createServer, type HtmlTagDescriptor, type Plugin } from 'vite';
import type * as Stills from './stills.tsx';

/** Node cannot import JSX or CSS modules. This server listens on nothing, and names the classes as the build does. */
async function renderStills(): Promise<ReturnType<typeof Stills.renderStills>> {
  const vite = await createServer({
    configFile: false,
    root: import.meta.dirname,
    logLevel: 'warn',
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
  });
  try {
    return ((await vite.ssrLoadModule('/stills.tsx')) as typeof Stills).renderStills();
  } finally {
    await vite.close();
  }
}

/** Renders the stills into `index.html` as templates, of which `app/show-still.ts` shows one. */
export function stills(): Plugin {
  return {
    name: 'stills',
    apply: 'build',
    async transformIndexHtml(): Promise<HtmlTagDescriptor[]> {
      return (await renderStills()).map(([name, markup]) => ({
        tag: 'template',
        attrs: { id: `still-${name}` },
        // The content policy forbids style attributes in markup, and allows a script to set them.
        children: markup.replaceAll(' style="', ' data-style="'),
        injectTo: 'body',
      }));
    },
  };
}

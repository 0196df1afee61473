import { builtinEnvironments } from 'vitest/runtime';

/** The server runs in this process too, and requests are real, so these stay Node's. */
const NODE_GLOBALS = [
  ...['fetch', 'Request', 'Response', 'Headers', 'AbortController', 'AbortSignal'],
  ...['URL', 'URLSearchParams', 'Blob', 'MessagePort'],
];

/** The Vitest environment of component tests: a DOM that loads no file of its own accord. */
export default {
  name: 'dom-and-server',
  viteEnvironment: 'ssr',
  async setup(global) {
    const kept = Object.fromEntries(NODE_GLOBALS.map((name) => [name, global[name]]));
    const settings = {
      disableCSSFileLoading: true,
      disableJavaScriptFileLoading: true,
      navigation: { disableChildFrameNavigation: true, disableMainFrameNavigation: true },
      device: { prefersReducedMotion: 'reduce' },
    };
    const dom = await builtinEnvironments['happy-dom'].setup(global, { happyDOM: { settings } });
    Object.assign(global, kept);
    return dom;
  },
};

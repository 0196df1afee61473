import { builtinEnvironments } from 'vitest/runtime';

/** The server runs in this process too, and requests are real, so these stay Node's. */
const NODE_GLOBALS = [
  'Request',
  'URL',
  'URLSearchParams',
  'Blob',
  'MessagePort',
  'Uint8Array',
  'ArrayBuffer',
];

/** What the app uses of a browser and jsdom lacks. Tests of how these behave need Chromium. */
function addMissingParts(global) {
  const { document, Element, HTMLDialogElement } = global;
  const nothing = () => {};
  const listeners = { addEventListener: nothing, removeEventListener: nothing };
  global.matchMedia = (query) => ({ matches: query.includes('prefers-reduced-motion'), ...listeners });
  global.scrollTo = nothing;
  global.ResizeObserver = class {
    observe = nothing;
    unobserve = nothing;
    disconnect = nothing;
  };
  global.IntersectionObserver = global.ResizeObserver;
  document.fonts = listeners;
  HTMLDialogElement.prototype.showModal = function () {
    this.open = true;
  };
  HTMLDialogElement.prototype.close = function () {
    this.open = false;
  };
  Element.prototype.scrollIntoView = nothing;
  Element.prototype.scrollBy = nothing;
  // A menu hides itself while its button has no place in the window.
  Element.prototype.getBoundingClientRect = () => new global.DOMRect(0, 0, 100, 20);
  for (const size of ['clientWidth', 'clientHeight'])
    Object.defineProperty(document.documentElement, size, { value: 1000 });
}

/** The Vitest environment of component tests. */
export default {
  name: 'dom-and-server',
  viteEnvironment: 'ssr',
  async setup(global) {
    const kept = Object.fromEntries(NODE_GLOBALS.map((name) => [name, global[name]]));
    const dom = await builtinEnvironments.jsdom.setup(global, {});
    Object.assign(global, kept);
    addMissingParts(global);
    return dom;
  },
};

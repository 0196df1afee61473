import { format } from 'node:util';
import { setGlobalOrigin } from 'undici';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { startProduct } from '#ops/testing/product.ts';
import { storedSession } from '#ops/testing/stored-session.ts';
import { loadScreens, mountApp } from './mount.tsx';
import { pageNetwork } from './network.ts';

/**
 * Gives a test file the real server, and the real app in a DOM. A test fails if the app logs an error, throws,
 * calls another host, or gets a refusal that the test did not expect. With `now`, the clock starts there.
 * `env` holds the server's settings. `product` gives a server that the file starts and stops itself.
 */
export function useApp({ now, env, product } = {}) {
  let unmount;
  let faults = [];
  let expectedStatuses = [];
  const network = pageNetwork({
    onFailure: (route, status) => expectedStatuses.includes(status) || faults.push(`${route} gave ${status}`),
  });
  const noteError = ({ error }) => faults.push(format(error));

  function close() {
    unmount?.();
    unmount = undefined;
    localStorage.clear();
    sessionStorage.clear();
  }

  const app = {
    product: undefined,

    /** Loads the app afresh, as in a new browser, and gives the page's body. There is one page at a time. */
    async open(path, { localStorage: stored = {} } = {}) {
      close();
      for (const [name, value] of Object.entries(stored)) localStorage.setItem(name, value);
      // A whole URL, because jsdom resolves a path against the previous test file's server.
      history.replaceState(null, '', new URL(path, app.product.url).href);
      unmount = mountApp();
      return document.body;
    },

    /** The same, for a user of `product.user` who has logged in before. `stored` overrides what that left behind. */
    openAs: (user, role, path, { stored } = {}) =>
      app.open(path, { localStorage: { ...storedSession(user, role), ...stored } }),

    /** Loads the app afresh in the same browser, which keeps its storage. */
    goTo: (path) => app.open(path, { localStorage: { ...localStorage } }),

    /** The same in the same tab, which also keeps its `sessionStorage`. */
    async reload(path) {
      const kept = { ...sessionStorage };
      await app.goTo(path);
      for (const [name, value] of Object.entries(kept)) sessionStorage.setItem(name, value);
    },

    /** Names the statuses with which the server may refuse the page in this test. */
    expectFailedRequests(...statuses) {
      expectedStatuses.push(...statuses);
    },

    /**
     * Stands in the way of the page's requests to a route, such as `PATCH /api/contract`, for this test or `times`.
     * `handle(request, forward)` gives the response, and `forward()` gets the server's.
     */
    intercept: network.intercept,

    /** The next request to the route is answered with 503, and never reaches the server. */
    failNext(route, error = 'Unavailable') {
      app.intercept(route, () => Response.json({ error }, { status: 503 }), { times: 1 });
    },

    /** The next request to the route is carried out, and then the connection breaks. */
    loseNextAnswer(route) {
      const lose = (_, forward) => forward().then(() => Promise.reject(new TypeError('Failed to fetch')));
      app.intercept(route, lose, { times: 1 });
    },
  };

  beforeAll(async () => {
    if (now) vi.useFakeTimers({ toFake: ['Date'], now: new Date(now), shouldAdvanceTime: true });
    app.product = product?.() ?? (await startProduct({ env }));
    jsdom.reconfigure({ url: app.product.url });
    // `reconfigure` leaves the old origin here, so an upload by XMLHttpRequest would count as cross-origin.
    jsdom.window._origin = app.product.url;
    setGlobalOrigin(app.product.url);
    vi.stubGlobal('fetch', network.fetch);
    vi.spyOn(console, 'error').mockImplementation((...parts) => faults.push(format(...parts)));
    window.addEventListener('error', noteError);
    await loadScreens();
  });

  afterEach(() => {
    close();
    jsdom.cookieJar.removeAllCookiesSync();
    network.reset();
    const found = faults;
    [faults, expectedStatuses] = [[], []];
    expect(found).toEqual([]);
  });

  afterAll(async () => {
    window.removeEventListener('error', noteError);
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
    if (!product) await app.product?.stop();
    vi.useRealTimers();
  });

  return app;
}

import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** The web app manifest, and a service worker that caches the app's own files and no user data. */
export function installable(): Plugin[] {
  return VitePWA({
    injectRegister: false,
    includeManifestIcons: false,
    manifest: {
      id: '/',
      name: 'Closing Countdown',
      short_name: 'Countdown',
      description: 'Follow a home purchase from acceptance to keys.',
      background_color: '#faf8f4',
      theme_color: '#faf8f4',
      icons: [
        { src: '/icons/192.png', sizes: '192x192', type: 'image/png' },
        { src: '/icons/512.png', sizes: '512x512', type: 'image/png' },
        { src: '/icons/maskable.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
      ],
    },
    workbox: {
      globPatterns: [
        'index.html',
        'color-scheme.js',
        'logo.svg',
        'assets/*.{js,css}',
        'assets/*-latin-wght-*.woff2',
      ],
      globIgnores: ['assets/mapbox-*', 'assets/pdfjs-*'],
      inlineWorkboxRuntime: true,
      // A new worker waits until every tab has closed. Until then the old worker serves the old version's files, which
      // a tab with a half-filled form may need and the server no longer has.
      skipWaiting: false,
      clientsClaim: true,
      // Pages always come from the network, so a reload gets the newest version and the server's own pages are never
      // replaced by the app. The cached index.html is used only when the network fails.
      navigateFallback: null,
      directoryIndex: null,
      runtimeCaching: [
        {
          urlPattern: ({ request, url }) =>
            request.mode === 'navigate' &&
            !/^\/(?:api|identity|link|mailbox|reminders|metrics)(?:\/|$)/.test(url.pathname),
          handler: 'NetworkOnly',
          options: { precacheFallback: { fallbackURL: 'index.html' } },
        },
      ],
    },
  });
}

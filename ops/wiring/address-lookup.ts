import type { Feature, Parts } from './feature.ts';

const MAPBOX = 'https://api.mapbox.com';

/** Mapbox's library reports corrections to a staging host when the page is on localhost or an IP address. */
function correctionsHost(publicUrl: string): string {
  const isLocal = /localhost|^[\d.]+$|::1|\.local/.test(new URL(publicUrl).hostname);
  return isLocal ? 'https://contribute-api-staging.tilestream.net' : 'https://contribute-api.mapbox.com';
}

/** The browser talks to Mapbox itself. The server only hands it the token and allows it to. */
export function wireAddressLookup({ settings: { mapboxToken }, publicUrl }: Parts): Feature {
  if (!mapboxToken) return {};
  return {
    config: { mapboxToken },
    contentSources: {
      'connect-src': [MAPBOX, correctionsHost(publicUrl)],
      'img-src': [MAPBOX],
      // Its components write style elements with random class names, and take no nonce.
      'style-src': ["'unsafe-inline'"],
    },
  };
}

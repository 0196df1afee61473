import type { ContentSources } from '../http/security-headers.ts';

const MAPBOX = 'https://api.mapbox.com';

/** Mapbox's library reports corrections to a staging host when the page is on localhost or an IP address. */
function correctionsHost(publicUrl: string): string {
  const isLocal = /localhost|^[\d.]+$|::1|\.local/.test(new URL(publicUrl).hostname);
  return isLocal ? 'https://contribute-api-staging.tilestream.net' : 'https://contribute-api.mapbox.com';
}

/** The browser talks to Mapbox itself. The server only hands it the token, and allows these hosts. */
export function mapboxSources(publicUrl: string): ContentSources {
  return {
    'connect-src': [MAPBOX, correctionsHost(publicUrl)],
    'img-src': [MAPBOX],
    // Its components write style elements with random class names, and take no nonce.
    'style-src': ["'unsafe-inline'"],
  };
}

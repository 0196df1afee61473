export const MAPBOX_TOKEN = 'pk.made-up';

/** A made-up address in the shape of Mapbox's Address Autofill. */
const PLACE = {
  feature_name: '4120 East Sample Road',
  matching_name: '4120 East Sample Road',
  description: 'Phoenix, Arizona 85018, United States',
  full_address: '4120 East Sample Road, Phoenix, Arizona 85018, United States',
  address_line1: '4120 East Sample Road',
  address_line2: '',
  address_line3: '',
  address_level1: 'Arizona',
  address_level2: 'Phoenix',
  address_level3: '',
  postcode: '85018',
  country: 'United States',
  country_code: 'us',
  accuracy: 'rooftop',
  metadata: { iso_3166_1: 'us', iso_3166_2: 'US-AZ' },
};

const MAP =
  '<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="416"><rect width="100%" height="100%" fill="#dde5d8"/></svg>';

function retrieve(text) {
  const confidence = text.startsWith(PLACE.address_line1) ? 'exact' : 'medium';
  const feature = {
    type: 'Feature',
    geometry: { type: 'Point', coordinates: [-111.99, 33.5] },
    properties: { ...PLACE, match_code: { confidence } },
  };
  return { type: 'FeatureCollection', features: text.startsWith('4120') ? [feature] : [] };
}

/** Stands in for Mapbox inside one page: it knows one address, and no request leaves the browser. */
export async function standInForMapbox(page) {
  const mapbox = { searches: [], corrections: [], state: 'up' };
  await page.route(/^https:\/\/(api\.mapbox\.com|contribute-api-staging\.tilestream\.net)\//, (route) => {
    if (mapbox.state === 'unreachable') return route.abort('internetdisconnected');
    if (mapbox.state === 'silent') return;
    const { pathname, searchParams } = new URL(route.request().url());
    if (searchParams.get('access_token') !== MAPBOX_TOKEN) return route.fulfill({ status: 401 });
    const text = decodeURIComponent(pathname.split('/').at(-1));
    if (pathname.startsWith('/styles/v1/')) return route.fulfill({ contentType: 'image/svg+xml', body: MAP });
    if (pathname.startsWith('/autofill/v1/retrieve/')) return route.fulfill({ json: retrieve(text) });
    if (pathname.startsWith('/autofill/v1/suggest/')) {
      mapbox.searches.push(text);
      return route.fulfill({ json: { suggestions: [{ ...PLACE, action: { id: PLACE.address_line1 } }] } });
    }
    if (pathname.startsWith('/v1/edit-suggestion/')) mapbox.corrections.push(route.request().postDataJSON());
    return route.fulfill({ status: 204 });
  });
  return mapbox;
}

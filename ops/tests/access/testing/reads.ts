// Everything that a person or a token can ask for. Each read is tried whether or not it should work.
import { request } from 'undici';
import { markersIn, textOf } from './markers.ts';
import { AGENTS, CAST, insidersOf, OUTSIDERS, outsideView } from './model.ts';

/** What the team's print for these readers may hold. For everyone, it is what all the groups have in common. */
const PRINTS = { buyers: ['buyer'], sellers: ['seller'], everyone: ['buyer', 'seller', 'professional'] };

function printable(deal, groups) {
  const views = groups.map((group) => outsideView(deal, [group]));
  return new Set(views[0].filter((marker) => views.every((view) => view.includes(marker))));
}

const LISTS = ['buyer_email', 'seller_email', 'loan_officer_email', 'professional_email'];

const OWN_PAGES = [
  ...['/tasks?limit=1000', '/tasks/export?days=365&todos=too', '/search?q=sample', '/account/export'],
  ...['/todos', '/todos?whose=all', '/search?q=zqcall', '/events?limit=1000'],
  ...[
    '/calendar/events?from=2027-03-01&to=2027-03-31',
    '/contracts?role=team',
    '/contracts/export?role=team',
  ],
  ...['/contracts?archived=too', '/reports/contracts?figure=pending'],
  ...['/brokerage/contracts?archived=too', '/brokerage/contracts/export', '/brokerage/log'],
  ...[
    '/brokerage/export',
    '/brokerage/log/export',
    '/reports/contracts/export?figure=pending&scope=brokerage',
  ],
  ...LISTS.flatMap((role) => [`/contracts?role=${role}`, `/contracts/export?role=${role}`]),
];

function readsOfDeal(world, deal, who) {
  const at = (route, query = '', more = {}) => ({
    route: `${route} ${query.replace(/document_id=[^&]*&?|(?<=version=)\d+/g, '')}`,
    path: `${route}?contract_id=${deal.id}${query && `&${query}`}`,
    ...more,
  });
  const isInsider = insidersOf(world, deal).includes(who);
  return [
    at('/contract', 'archived=too', { main: true }),
    at('/contract/documents', '', { main: true }),
    at('/contract/history', 'limit=1000'),
    at('/contract', 'as_of=2100-01-01T00:00:00Z'),
    at('/contract/reminders'),
    at('/contract/checklist'),
    at('/contract/todos'),
    at('/contract/notes'),
    at('/contract/drafts'),
    at('/contract/messages'),
    at('/contract/appointments', '', { main: true }),
    at('/people/suggestions', 'q=sam'),
    ...['csv', 'json'].map((format) => at('/contract/history/export', `format=${format}`)),
    // A zip is slow to make, and an insider's holds nothing that is not theirs.
    at('/contract/history/export', 'format=zip', { once: isInsider }),
    ...Object.entries(PRINTS).flatMap(([readers, groups]) =>
      ['/contract', '/contract/documents'].map((route) =>
        at(route, `view_as=${readers}`, { atMost: printable(deal, groups) }),
      ),
    ),
    ...deal.documents.flatMap(({ id, versions }) => [
      at('/contract/document', `document_id=${id}`),
      ...versions.map((_, index) => at('/contract/document', `document_id=${id}&version=${index + 1}`)),
    ]),
  ];
}

function readsOfPerson({ server, world, users, addresses }, who) {
  const reads = [
    ...OWN_PAGES.map((path) => ({ route: path, path })),
    ...[
      '/dates-needed',
      '/brokerage/unfiled',
      '/drafts',
      '/drafts?kind=weekly',
      '/brokerage/queue',
      '/wanted-documents',
      '/brokerage/missing-documents',
    ].map((path) => ({
      route: path,
      path,
      oftenEmpty: true,
    })),
    // Sealing takes a second.
    { route: 'a seal', path: '/brokerage/seal', method: 'POST', once: true },
    ...AGENTS.flatMap((agent) =>
      ['/contracts', '/contracts/export'].map((route) => ({
        route: `${route} of an agent`,
        path: `${route}?email=${users[agent].email}`,
      })),
    ),
    // A search that finds a contract confirms the address, even if the reply leaves it out.
    ...OUTSIDERS.map((other) => ({
      route: '/search for an address',
      path: `/search?q=${addresses[other]}`,
      confirms: addresses[other],
    })),
    ...world.deals.flatMap((deal) => readsOfDeal(world, deal, who)),
  ];
  const headers = { authorization: users[who].tokens.IdToken };
  return reads.map((read) => ({ ...read, url: `${server.url}/api${read.path}`, headers, readers: [who] }));
}

function readsOfToken({ world }, url, knownTo) {
  const readers = [...knownTo];
  if (!url.includes('/link/')) return [{ route: 'a feed', url, readers, main: true }];
  if (url.endsWith('.ics')) return [{ route: "a link's calendar", url, readers }];
  const downloads = world.deals.flatMap(({ documents }) =>
    documents.map(({ id }) => ({ route: "a link's document", url: `${url}/documents/${id}`, readers })),
  );
  return [{ route: "a link's page", url, readers, main: true }, ...downloads];
}

/** `readers` are all who can make the read. The `main` ones are made after every command. */
export const readsOn = (stage) => [
  ...CAST.flatMap((who) => readsOfPerson(stage, who)),
  ...[...stage.tokens].flatMap(([url, knownTo]) => readsOfToken(stage, url, knownTo)),
];

/** Gives the markers in the reply, be it a refusal. */
export async function perform({ url, method, headers, confirms }) {
  const { statusCode, body } = await request(url, { method, headers });
  const text = textOf(Buffer.from(await body.arrayBuffer()));
  if (![200, 403, 404].includes(statusCode)) throw new Error(`${url} gave ${statusCode}: ${text}`);
  return markersIn(confirms && JSON.parse(text).Items.length > 0 ? `${text} ${confirms}` : text);
}

// A program that was written against a release works with every later one.
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openStripeAccount } from '#workers/billing/testing/stripe-account.ts';
import { ensureBuilt } from '../../build/build.js';
import { startProduct } from '../../testing/product.ts';
import { breaksInApi, breaksInInput } from './testing/breaking-changes.ts';
import { describeCommands, describeSettings } from './testing/descriptions.ts';
import { jsonOf, RELEASES } from './testing/releases.ts';

beforeAll(ensureBuilt, 300_000);

/** What each release's programs were made to notice, because users gain. The changelog has the upgrade steps. */
const ON_PURPOSE = {
  '0.1.0': [
    // Correcting a cancellation without its details erased them.
    /^POST \/api\/contract\/cancel body\.details has another default$/,
    // A misspelt name was dropped with a 2xx.
    /^(POST|PUT|PATCH) \S+ body\S* refuses unknown fields$/,
    // An empty parameter was read as absent, so `dry_run=` really imported.
    /^POST \/api\/import\S* parameters\.query\.\w+ (no longer takes null|minLength rose to 1)$/,
    // A step that named no audience was shown to everyone.
    /^(PUT \/api\/contract\/steps|POST \/api\/plan) body\.steps\[\]\.audience has another default$/,
  ],
};

const isOnPurpose = (release, line) => ON_PURPOSE[release]?.some((change) => change.test(line));

test("every release's routes, commands and settings are still there", async () => {
  const stripe = await openStripeAccount();
  onTestFinished(stripe.stop);
  // Some routes are served only with billing on.
  const app = await startProduct({ only: 'api', env: stripe.env });
  onTestFinished(app.stop);
  const [api, commands] = [(await app.anonymous.get('/openapi.json')).body, await describeCommands()];
  for (const release of RELEASES) {
    const breaks = [
      ...breaksInApi(jsonOf(release, 'openapi.json'), api).filter((line) => !isOnPurpose(release, line)),
      ...breaksInInput('commands', jsonOf(release, 'commands.json'), commands),
      ...breaksInInput('settings', jsonOf(release, 'settings.json'), describeSettings()),
    ];
    expect(breaks, `against ${release}`).toEqual([]);
  }
});

/** The first release's file, and a copy with the value at a path replaced. Undefined removes it. */
function changed(name, path, change) {
  const [old, now] = [jsonOf('0.1.0', name), jsonOf('0.1.0', name)];
  const keys = path.split(' ');
  const last = keys.pop();
  const parent = keys.reduce((node, key) => node[key], now);
  parent[last] = change instanceof Function ? change(parent[last]) : change;
  return [old, JSON.parse(JSON.stringify(now))];
}

const plus =
  (item) =>
  (list = []) => [...list, item];
const less = (gone) => (list) => list.filter((item) => (item.name ?? item) !== gone);

describe('the check of the API', () => {
  const READ = 'paths /api/contract get';
  const BODY = 'paths /api/contract post requestBody content application/json schema';
  const CONTRACT = 'components schemas Contract';
  const STEP = 'components schemas Step properties';
  const parameter = (required) => plus({ in: 'query', name: 'shape', required, schema: { type: 'string' } });

  test.each([
    ['GET /api/tasks is gone', 'paths /api/tasks', undefined],
    ['GET /api/contract is gone', READ, undefined],
    ['GET /api/contract 200 is gone', `${READ} responses 200`, undefined],
    ['GET /api/health now needs a login', 'paths /api/health get security', [{ idToken: [] }]],
    ['GET /api/contract parameters.query.as_of is gone', `${READ} parameters`, less('as_of')],
    ['GET /api/contract parameters.query.shape is now required', `${READ} parameters`, parameter(true)],
    ['POST /api/contract body.hoa is gone', `${BODY} properties hoa`, undefined],
    ['POST /api/contract body.side is now required', `${BODY} required`, plus('side')],
    ['POST /api/contract body.side lost both', `${BODY} properties side enum`, less('both')],
    ['POST /api/contract body.hoa no longer takes boolean', `${BODY} properties hoa type`, 'string'],
    [
      'POST /api/contract body.plan_version no longer takes null',
      `${BODY} properties plan_version`,
      ({ anyOf }) => anyOf[0],
    ],
    ['POST /api/contract body.city maxLength fell to 5', `${BODY} properties city maxLength`, 5],
    ['POST /api/contract body.city has a new pattern', `${BODY} properties city pattern`, '^[A-Z]'],
    ['POST /api/contract body.city takes only listed values', `${BODY} properties city enum`, ['Mesa']],
    ['POST /api/contract body refuses unknown fields', `${BODY} additionalProperties`, false],
    ['GET /api/contract 200.steps[].title is gone', `${STEP} title`, undefined],
    ['GET /api/contract 200.steps[].title may now give null', `${STEP} title type`, ['string', 'null']],
    ['GET /api/contract 200.steps[].step may now give number', `${STEP} step type`, 'number'],
    ['GET /api/contract 200.steps[].status lost Completed', `${STEP} status enum`, less('Completed')],
    ['GET /api/contract 200.steps[].due_date is no longer a date', `${STEP} due_date format`, 'date-time'],
    [
      'GET /api/contract 200.sale_price no longer gives number',
      `${CONTRACT} properties sale_price`,
      { type: 'null' },
    ],
    ['GET /api/contract 200.version may now be absent', `${CONTRACT} required`, less('version')],
  ])('finds that %s', (line, path, change) => {
    expect(breaksInApi(...changed('openapi.json', path, change))).toContain(line);
  });

  test.each([
    ['a new route', 'paths /api/offers', { get: { responses: {} } }],
    ['a new optional parameter', `${READ} parameters`, parameter(false)],
    ['a new optional input', `${BODY} properties county`, { type: 'string' }],
    ['an input that is no longer required', `${BODY} required`, less('city')],
    ['an input that takes more', `${BODY} properties hoa type`, ['boolean', 'null']],
    ['a new field in a reply', `${STEP} colour`, { type: 'string' }],
    ['a new listed value', `${STEP} kind enum`, plus('milestone')],
    ['other words', `${READ} summary`, 'Open a contract'],
  ])('lets %s pass', (_, path, change) => {
    expect(breaksInApi(...changed('openapi.json', path, change))).toEqual([]);
  });
});

test.each([
  ['commands.backup is gone', 'properties backup', undefined],
  ['commands.remind.--now is gone', 'properties remind properties --now', undefined],
  ['commands.serve.--only lost worker', 'properties serve properties --only enum', less('worker')],
  ['commands.verify.argument 1 is now required', 'properties verify required', plus('argument 1')],
  [
    'commands.verify.--against-log no longer takes boolean',
    'properties verify properties --against-log type',
    'string',
  ],
])('the check of the commands finds that %s', (line, path, change) => {
  expect(breaksInInput('commands', ...changed('commands.json', path, change))).toEqual([line]);
});

test('the check of the settings finds a renamed one, and lets a new one pass', () => {
  const old = jsonOf('0.1.0', 'settings.json');
  const renamed = JSON.parse(JSON.stringify(old).replaceAll('"SMTP_URL"', '"MAIL_URL"'));
  expect(breaksInInput('settings', old, renamed)).toEqual(['settings.SMTP_URL is gone']);
  const added = { allOf: [old, { type: 'object', properties: { THEME: { type: 'string' } } }] };
  expect(breaksInInput('settings', old, added)).toEqual([]);
});

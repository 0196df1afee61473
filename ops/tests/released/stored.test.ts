// What a release stored opens in every later one.
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openStripeAccount } from '#workers/billing/testing/stripe-account.ts';
import { readBackup } from '../../backup/format.ts';
import { ensureBuilt } from '../../build/build.js';
import { startCommand } from '../../testing/command.ts';
import { createTestDatabase } from '../../testing/database.ts';
import { startProduct } from '../../testing/product.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';
import { ask } from './testing/answers.ts';
import { declaredEvents } from './testing/declared-events.ts';
import { migrationDigests, viewDigests } from './testing/digests.ts';
import { fileOf, jsonOf, RELEASES } from './testing/releases.ts';

beforeAll(ensureBuilt, 300_000);

async function succeed(args, env = {}) {
  const { exitCode, stdout, stderr } = await startCommand(args, env).finished;
  expect(exitCode, stdout + stderr).toBe(0);
  return stdout;
}

/** Changed on purpose since 0.1.0: a search for "Sample" also finds the other contract of the agent Dana Sample. */
function withAgentsNameSearched(answer) {
  if (answer.get !== '/search?q=Sample') return answer;
  const found = { address: '1 Imported Ln', matched: [{ role: 'Agent', name: 'Dana Sample' }] };
  return { ...answer, body: { ...answer.body, Items: [...answer.body.Items, found] } };
}

/** Changed on purpose since 0.1.0: a reader also has the audiences `buyers` and `sellers` that reach them. */
function withSidesAsAudiences(answer) {
  if (!answer.body?.readers) return answer;
  const readers = answer.body.readers.map(({ audiences, ...reader }) => {
    const isInside = audiences.includes('team');
    const sides = isInside
      ? ['buyers', 'sellers']
      : ({ Buyer: ['buyers'], Seller: ['sellers'] }[reader.role] ?? []);
    return { ...reader, audiences: audiences.toSpliced(isInside ? 1 : 0, 0, ...sides) };
  });
  return { ...answer, body: { ...answer.body, readers } };
}

/** Changed on purpose since 0.1.0: the buyer, who alone reads a contract from outside, gets only the seller's name. */
function withSellerByName(answer) {
  if (!answer.body?.people || answer.body.rights.includes('internal')) return answer;
  const people = answer.body.people.map((each) => (each.role === 'seller' ? { ...each, email: null } : each));
  return { ...answer, body: { ...answer.body, seller_email: null, people } };
}

/** Changed on purpose since 0.1.0: the first document, added after the broker's review, asks for a new one. */
function withReviewLapsed(answer) {
  const lapsed = JSON.parse(
    JSON.stringify(answer).replaceAll('"review_state":"current"', '"review_state":"outdated"'),
  );
  const added = lapsed.body?.Items?.find(({ type }) => type === 'DocumentAdded');
  added?.changes.push({ field: 'filing.review_state', before: 'current', after: 'outdated' });
  return lapsed;
}

/** Changed on purpose since 0.1.0: the cancelled contract, which has no documents at all, is listed as lacking. */
function withEmptyFileLacking(answer) {
  if (answer.get !== '/brokerage/missing-documents') return answer;
  const empty = { file_number: '2027-0003', missing: [], items: [], no_documents: true };
  return { ...answer, body: { ...answer.body, Items: [empty, ...answer.body.Items] } };
}

test('the backups hold every type of event that the domain has, and no other', async () => {
  const held = new Set();
  for (const release of RELEASES) {
    for await (const part of readBackup(fileOf(release, 'backup.tar.gz'))) {
      for (const { type } of part.events ?? []) held.add(type);
      for await (const _chunk of part.content ?? []);
    }
  }
  expect(held).toEqual(new Set(declaredEvents()));
});

describe.each(RELEASES)('%s', (release) => {
  test('its migrations are as they were, since its databases will not run them again', () => {
    expect(migrationDigests()).toMatchObject(jsonOf(release, 'migrations.json'));
  });

  test('its backup restores, verifies and rebuilds to the answers that it gave', {
    timeout: 180_000,
  }, async () => {
    const { now, password, answers: given } = jsonOf(release, 'answers.json');
    const answers =
      release === '0.1.0'
        ? given
            .map(withAgentsNameSearched)
            .map(withSidesAsAudiences)
            .map(withSellerByName)
            .map(withReviewLapsed)
            .map(withEmptyFileLacking)
        : given;
    const database = await createTestDatabase();
    onTestFinished(database.drop);
    const env = { DATABASE_URL: database.url, DATA_DIR: temporaryFolder() };
    expect(await succeed(['restore', '--moving', fileOf(release, 'backup.tar.gz')], env)).not.toContain(
      'holds damage',
    );
    expect(await succeed(['verify'], env)).toMatch(/Verified [1-9]\d* documents/);
    const views = await viewDigests(database.pool);
    const changed = Object.entries(jsonOf(release, 'views.json')).filter(
      ([view, was]) => (views[view] ?? was) !== was,
    );
    expect(changed, 'an upgrade would keep the old rows of these views: raise their versions').toEqual([]);

    const clock = () => now;
    const stripe = await openStripeAccount({ clock });
    onTestFinished(stripe.stop);
    const app = await startProduct({ env: { ...env, ...stripe.env }, clock, only: 'api', store: 'postgres' });
    onTestFinished(app.stop);
    // A later release may add fields.
    expect(await ask(app, answers, password)).toMatchObject(answers);
    await succeed(['rebuild'], env);
    expect(await ask(app, answers, password)).toMatchObject(answers);
  });

  test.each(['history.json', 'history.zip'])('its %s verifies, as signed by its key', async (name) => {
    const { fingerprint } = jsonOf(release, 'history.json').signer;
    expect(await succeed(['verify', fileOf(release, name), '--fingerprint', fingerprint])).toContain(
      'the signature matches',
    );
  });
});

// The cast of one sequence on the real server, and the tokens that each of them has come to know.
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { parseMail } from '#workers/outbox/testing/mail-folder.ts';
import { calendarIn } from '../../../testing/links.ts';
import { markersIn, newMarker } from './markers.ts';
import { AGENTS, CAST, OUTSIDERS } from './model.ts';

/** Whoever a revoked token is feared to have reached. The model allows them nothing. */
export const THIEF = 'thief';

const JOBS = ['filing', 'link-renewal', 'mailer'];

export async function ok(request) {
  const { status, body } = await request;
  if (status >= 300) throw new Error(`The command gave ${status}: ${JSON.stringify(body)}`);
  return body;
}

async function foundBrokerage(users) {
  const { brokerage_id } = await ok(users.broker.post('/brokerage', { name: 'Made-up Realty' }));
  for (const who of AGENTS) {
    await ok(users.broker.post('/brokerage/invite', { email: users[who].email }));
    await ok(users[who].post('/brokerage/join', { brokerage_id }));
  }
}

/** The worker's jobs are run by hand until they have nothing left, so that a seed always plays the same way. */
async function finishWork({ product: { jobs: all, deps }, db }) {
  const jobs = all.filter(({ name }) => JOBS.includes(name));
  for (let round = 0; round < 20; round++) {
    await deps.views.reach(await deps.store.head(), 20_000);
    const { rows } =
      await sql`select from link_checks union all select from mail_outbox where not finished`.execute(db);
    if (rows.length === 0) return;
    for (const job of jobs) await job.run(new AbortController().signal);
  }
  throw new Error('The jobs do not come to an end.');
}

async function takeMail(folder) {
  const mails = [];
  for (const name of (await readdir(folder)).sort()) {
    mails.push(await parseMail(await readFile(join(folder, name))));
    await rm(join(folder, name));
  }
  return mails;
}

export async function openStage(server) {
  const users = {};
  /** The marker in each outsider's address. */
  const addresses = Object.fromEntries(OUTSIDERS.map((who) => [who, newMarker(who.toLowerCase())]));
  for (const who of CAST)
    users[who] = await server.user(addresses[who] ? `${addresses[who]}@example.com` : who.toLowerCase());
  await foundBrokerage(users);

  /** For the address of each link and feed, all who ever saw it. Nobody forgets one. */
  const tokens = new Map();
  /** The "This is not me" addresses, by person and contract. */
  const notMe = new Map();

  /** A link's page offers a calendar, so whoever knows the one knows the other. */
  async function learn(url, ...people) {
    tokens.set(url, new Set([...(tokens.get(url) ?? []), ...people]));
    if (!url.endsWith('.ics')) await learn(await calendarIn(url), ...people);
  }

  const forgetLimits = () => sql`delete from limit_counters`.execute(server.db);

  /** Lets the worker finish, and gives the markers in each new mail. */
  async function deliverMail() {
    await finishWork(server);
    await forgetLimits();
    const delivered = [];
    for (const { to, subject, text, html, attachments } of await takeMail(server.mailFolder)) {
      const who = CAST.find((each) => users[each].email === to);
      for (const url of text.match(/http\S+\/link\/\w+/g) ?? []) await learn(url, who);
      for (const url of text.match(/http\S+\/reminders\/not-me\S+/g) ?? [])
        notMe.set(`${who} ${new URL(url).searchParams.get('contract_id')}`, url);
      const files = attachments.map(({ filename, content }) => `${filename} ${content}`);
      delivered.push({ who, subject, markers: markersIn([subject, text, html, ...files].join('\n')) });
    }
    return delivered;
  }

  const world = { teams: Object.fromEntries(AGENTS.map((who) => [who, {}])), deals: [] };
  return { server, world, users, addresses, tokens, notMe, learn, forgetLimits, deliverMail, digestDays: 0 };
}

import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import type { ContractSummary } from '#command-api/contracts/schemas.ts';
import type { Documents } from '#command-api/documents/schemas.ts';
import type { List } from '#command-api/http/schemas.ts';
import type { ContractLinks } from '#command-api/people/links/schemas.ts';
import { AGENT, DEMO_PASSWORD } from '../demo/office.ts';
import { findChromium } from '../launcher/find-chromium.js';
import { audit, CHROMIUM_FLAGS, type Report, type Visitor } from './lighthouse.ts';
import { ask, percentile } from './load.ts';
import { PRODUCT, startServing } from './processes.ts';
import { figure, type Row, ratio } from './results.ts';

const LIST = 'the list';

/** Leaves the session in the visitor's profile, and returns its token. */
async function logIn(url: string, visitor: Visitor): Promise<string> {
  const context = await chromium.launchPersistentContext(visitor.profile, {
    executablePath: visitor.chromium,
    args: CHROMIUM_FLAGS,
    serviceWorkers: 'block',
  });
  try {
    const page = await context.newPage();
    await page.goto(`${url}/login`);
    await page.getByLabel('Role', { exact: true }).selectOption(AGENT.role);
    await page.getByLabel('Email', { exact: true }).fill(AGENT.email);
    await page.getByLabel('Password', { exact: true }).fill(DEMO_PASSWORD);
    await page.getByRole('button', { name: 'Login', exact: true }).click();
    await page.getByRole('table').first().waitFor();
    return await page.evaluate<string>('localStorage.idToken');
  } finally {
    await context.close();
  }
}

/** The open contract with the most documents, whose page is the longest, and its first client's link. */
async function fullestContract(url: string, token: string): Promise<{ id: string; link: string }> {
  const get = <Reply>(path: string): Promise<Reply> =>
    ask(url, { method: 'GET', path: `/api/${path}`, token });
  const { Items } = await get<List<ContractSummary>>('contracts');
  const open = await Promise.all(
    Items.filter(({ contract_status }) => contract_status === 'Pending').map(async ({ contract_id }) => ({
      contract_id,
      documents: (await get<Documents>(`contract/documents?contract_id=${contract_id}`)).Items.length,
    })),
  );
  const id = open.toSorted((one, other) => other.documents - one.documents)[0]?.contract_id ?? '';
  const { links } = await get<ContractLinks>(`contract/links?contract_id=${id}`);
  const body = JSON.stringify({ contract_id: id, person_id: links[0]?.person_id });
  const link = await ask<{ url: string }>(url, { method: 'POST', path: '/api/contract/links', token, body });
  return { id, link: link.url };
}

const scriptBytes = ({ audits }: Report): number =>
  audits['network-requests'].details.items
    .filter(({ resourceType }) => resourceType === 'Script')
    .reduce((sum, { transferSize }) => sum + transferSize, 0);

function rowsFor(page: string, reports: Report[]): Row[] {
  const median = (of: (report: Report) => number): number => percentile(reports.map(of), 0.5);
  const metric = (id: string): number => median(({ audits }) => audits[id]?.numericValue ?? Number.NaN);
  const scores = (category: keyof Report['categories']): number[] =>
    reports.map(({ categories }) => Math.round(categories[category].score * 100));
  const from = [
    `runs of ${scores('performance').join(', ')}`,
    `FCP ${(metric('first-contentful-paint') / 1000).toFixed(1)} s`,
    `LCP ${(metric('largest-contentful-paint') / 1000).toFixed(1)} s`,
    `TBT ${Math.round(metric('total-blocking-time'))} ms`,
    `CLS ${figure(Number(metric('cumulative-layout-shift').toFixed(3)))}`,
  ];
  return [
    ratio(`Lighthouse performance: ${page}`, percentile(scores('performance'), 0.5), from.join('; '), {
      atLeast: 90,
    }),
    ratio(`Lighthouse accessibility: ${page}`, Math.min(...scores('accessibility')), 'the lowest run', {
      atLeast: 100,
    }),
    ...(page === LIST
      ? [ratio('JavaScript to the list', median(scriptBytes) / 1000, 'as sent', { atMost: 220 }, ' kB')]
      : []),
  ];
}

/** Serves the demo, and has Lighthouse visit four of its pages in turn. */
export async function measurePages(folder: string, rounds: number): Promise<Row[]> {
  const executable = await findChromium();
  if (!executable) throw new Error('No Chromium was found. Run `npm test` once, or set CHROMIUM_PATH.');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const stranger = { chromium: executable, profile: join(folder, 'stranger') };
  const agent = { chromium: executable, profile: join(folder, 'agent') };
  const { url, stop } = await startServing(PRODUCT, ['demo'], { DATA_DIR: folder, PORT: '0' });
  try {
    const { id, link } = await fullestContract(url, await logIn(url, agent));
    const pages = [
      { name: 'the landing page', url: `${url}/`, visitor: stranger },
      { name: LIST, url: `${url}/`, visitor: agent },
      { name: "a contract's details", url: `${url}/contract-details/${id}`, visitor: agent },
      { name: "a client's link", url: link, visitor: stranger },
    ].map((page) => ({ ...page, reports: [] as Report[] }));
    for (let round = 0; round < rounds; round++)
      for (const page of pages) page.reports.push(await audit(page.url, page.visitor));
    return pages.flatMap(({ name, reports }) => rowsFor(name, reports));
  } finally {
    await stop();
  }
}

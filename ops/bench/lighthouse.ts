import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installOnDemand } from '../build/on-demand.js';
import { say } from '../cli/console.ts';
import { timeCommand } from './processes.ts';

const VERSION = '12.8.2';

/** No name resolves, so nothing leaves the machine. Chromium's sandbox does not start for root. */
export const CHROMIUM_FLAGS = [
  '--no-sandbox',
  '--disable-gpu',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

/** The part of Lighthouse's report that we read. A score is from 0 to 1. */
export interface Report {
  finalDisplayedUrl: string;
  runWarnings: string[];
  categories: Record<'performance' | 'accessibility', { score: number }>;
  audits: Record<string, { numericValue: number }> & {
    'network-requests': {
      details: { items: { url: string; resourceType?: string; statusCode: number; transferSize: number }[] };
    };
  };
}

export interface Visitor {
  chromium: string;
  /** The browser's folder. Lighthouse empties its caches, and leaves its local storage, which holds the session. */
  profile: string;
}

/** One first visit in a new browser process, with Lighthouse's default phone and throttling. */
export async function audit(url: string, { chromium, profile }: Visitor): Promise<Report> {
  const output = `${profile}.json`;
  const flags = [...CHROMIUM_FLAGS, '--headless', `--user-data-dir=${profile}`];
  await timeCommand(
    join(await installOnDemand('lighthouse', VERSION), 'cli/index.js'),
    [
      url,
      '--only-categories=performance,accessibility',
      '--output=json',
      `--output-path=${output}`,
      `--chrome-flags=${flags.map((flag) => flag.replace(/=(.*)/, '="$1"')).join(' ')}`,
      '--no-enable-error-reporting',
      '--quiet',
    ],
    { CHROME_PATH: chromium },
  );
  const report: Report = JSON.parse(readFileSync(output, 'utf8'));
  // A login or error page loads fast, and would be mistaken for a good score.
  const faults = [
    ...(report.finalDisplayedUrl === url ? [] : [`It ended at ${report.finalDisplayedUrl}.`]),
    ...report.audits['network-requests'].details.items
      .filter(({ statusCode }) => statusCode >= 400)
      .map((request) => `${request.url} gave ${request.statusCode}.`),
  ];
  if (faults.length > 0) throw new Error(`${url} could not be measured. ${faults.join(' ')}`);
  for (const warning of report.runWarnings) say(`Lighthouse warns of ${url}: ${warning}`);
  return report;
}

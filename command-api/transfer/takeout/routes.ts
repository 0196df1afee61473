import { listContracts } from '#projections/contracts/list-contracts.ts';
import { requireViews } from '#projections/runner/upgrade/away.ts';
import { consume, HOUR_MS } from '#workers/limits/limits.ts';
import { WHOLE_LIST } from '../../contracts/csv/whole-list.ts';
import type { Dependencies } from '../../dependencies.ts';
import { type ZipEntry, zipStream } from '../../history/exports/zip.ts';
import type { Api } from '../../http/api.ts';
import { asDownload } from '../../http/csv.ts';
import { accountFiles } from './account-files.ts';
import { contractFiles } from './contract-files.ts';

/** Limited, because each download permanently adds an event to every contract. */
const DOWNLOADS_AN_HOUR = 10;

export function takeoutRoutes(api: Api, deps: Dependencies): void {
  const { db, clock } = deps;

  api.get(
    '/account/export',
    {
      // A HEAD would record exports that nobody got.
      exposeHeadRoute: false,
      schema: {
        tags: ['Account'],
        summary: "All of the caller's data as one zip, with or without a subscription",
      },
    },
    async ({ caller: { email } }, reply) => {
      const now = clock();
      await requireViews(db);
      await consume(db, [{ key: ['account-export', email], max: DOWNLOADS_AN_HOUR, windowMs: HOUR_MS }], now);
      const account = await accountFiles(deps, email, now);
      const { items } = await listContracts(db, {
        whose: { agent: email, side: 'both' },
        archived: 'too',
        order: 'earliest',
        now,
        ...WHOLE_LIST,
      });
      async function* entries(): AsyncGenerator<ZipEntry> {
        yield* account;
        yield* contractFiles(deps, email, items);
      }
      const name = `closing-countdown-${now.slice(0, 10)}.zip`;
      return asDownload(reply, name, 'application/zip').send(zipStream(entries(), new Date(now)));
    },
  );
}

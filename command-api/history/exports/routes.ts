import { z } from 'zod';
import { EXPORT_FORMATS, type ExportFormat } from '#domain/contracts/activity/export-formats.ts';
import { contractId } from '#domain/contracts/input.ts';
import { rightsOf } from '#domain/contracts/rights.ts';
import { accept } from '#domain/decision.ts';
import { exportName } from '#domain/history/export-name.ts';
import { loadExportKey } from '#workers/history/signing-key.ts';
import { openContract } from '../../contracts/access.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Api } from '../../http/api.ts';
import { asDownload } from '../../http/csv.ts';
import { dispatch } from '../../http/dispatch.ts';
import { exportHistory } from './export-history.ts';
import { signerReply } from './schemas.ts';
import { zipStream } from './zip.ts';

const tags = ['History'];

const MEDIA_TYPES: Record<ExportFormat, string> = {
  json: 'application/json; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
  pdf: 'application/pdf',
  zip: 'application/zip',
};

const exportQuery = z.object({
  contract_id: contractId,
  format: z
    .enum(EXPORT_FORMATS, `format must be one of ${EXPORT_FORMATS.join(', ')}`)
    .default('json')
    .describe('`json` and `zip` are signed. `csv` has a row for each changed value'),
});

export function exportRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/contract/history/export',
    {
      // A HEAD would record an export that nobody got.
      exposeHeadRoute: false,
      config: { key: 'write', brokerageKey: true },
      schema: { tags, summary: "Download a contract's history, and record that", querystring: exportQuery },
    },
    async (request, reply) => {
      const { contract_id: id, format } = request.query;
      const { email } = request.caller;
      const { contract, relation } = await openContract(deps, id, request.caller, 'internal');
      const exported = await exportHistory(deps, id, {
        by: email,
        rights: rightsOf(relation),
        formats: format === 'zip' ? ['pdf', 'csv', 'json'] : [format],
        withDocuments: format === 'zip',
      });
      const data = { format, version: exported.contract.version, hash: exported.check.last_hash };
      await dispatch(
        request,
        { repository: deps.activities, id, views: deps.views },
        {
          actingFor: () => (relation === 'agent' || relation === 'broker' ? null : contract.agent.email),
          decide: () => accept({ type: 'HistoryExported', data }),
        },
      );
      const file =
        format === 'zip' ? zipStream(exported.entries, new Date(exported.at)) : exported.main.content;
      return asDownload(reply, exportName(exported.contract, format), MEDIA_TYPES[format]).send(file);
    },
  );

  api.get(
    '/signing-key',
    {
      config: { public: true },
      schema: {
        tags,
        summary: 'The public key that exports are signed with',
        response: { 200: signerReply },
      },
    },
    async () => (await loadExportKey(deps.db)).signer,
  );
}

import { Readable } from 'node:stream';
import { deserialize } from 'node:v8';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '#domain/transfer/limits.ts';
import { ownAgentsAmong } from '#domain/transfer/own-agent.ts';
import { tableOfTyped } from '#domain/transfer/table.ts';
import { giveWay } from '#event-store/give-way.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Api } from '../../http/api.ts';
import { sendCsv } from '../../http/csv.ts';
import { idempotencyKeyOf } from '../../http/dispatch.ts';
import { takeFiles } from '../../http/take-files.ts';
import { FileTooLarge } from './files/refusals.ts';
import { type IdentifiedRow, readRows } from './read-rows.ts';
import type { Spreadsheet, Upload } from './read-spreadsheet.ts';
import { prepareImport } from './run-import.ts';
import {
  type FileQuery,
  fileQuery,
  fileReply,
  type ImportQuery,
  importQuery,
  type RowsReply,
  refusedQuery,
  rowsReply,
  typedRowsInput,
} from './schemas.ts';

const tags = ['Import'];
const ROWS_A_CHUNK = 200;

/** 10,000 rows are 10 MB of JSON. Serializing them at once would block other requests. */
function sendRows(reply: FastifyReply, { rows, ...rest }: RowsReply): FastifyReply {
  async function* chunks(): AsyncGenerator<string> {
    yield `${JSON.stringify(rest).slice(0, -1)},"rows":[`;
    for (let start = 0; start < rows.length; start += ROWS_A_CHUNK) {
      yield (start > 0 ? ',' : '') + JSON.stringify(rows.slice(start, start + ROWS_A_CHUNK)).slice(1, -1);
      await giveWay();
    }
    yield ']}';
  }
  return reply.type('application/json; charset=utf-8').send(Readable.from(chunks()));
}

function* unpacked({ batches }: Spreadsheet): Generator<IdentifiedRow[]> {
  for (const batch of batches) yield deserialize(batch);
}

export function importRoutes(api: Api, deps: Dependencies): void {
  const { threads } = deps;

  const prepare = (request: FastifyRequest, query: ImportQuery): ReturnType<typeof prepareImport> =>
    prepareImport(deps, {
      ...query,
      caller: request.caller,
      idempotencyKey: idempotencyKeyOf(request),
    });

  function uploadOf(request: FastifyRequest, query: FileQuery): Upload {
    const bytes = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
    const { sheet, by_hand, columns, date_orders } = query;
    const choices = {
      sheet: sheet || undefined,
      byHand: by_hand ?? false,
      targets: columns,
      orders: date_orders,
      today: todayAt(deps.clock(), 'UTC'),
    };
    return { bytes, choices };
  }

  async function importFile(request: FastifyRequest, query: FileQuery): Promise<[Spreadsheet, RowsReply]> {
    const { settings, run } = await prepare(request, query);
    const upload = { ...uploadOf(request, query), settings };
    const file = await threads.run(request.caller.email, 'readSpreadsheet', upload);
    return [file, await run(unpacked(file))];
  }

  api.register(async (scope: Api) => {
    // Clients send spreadsheets under many content types, so the format is detected from the first bytes.
    takeFiles(scope, () => new FileTooLarge(FILE_TOO_LARGE));
    const takesFile = { tags, consumes: ['application/octet-stream'] };

    scope.post(
      '/import',
      {
        bodyLimit: MAX_FILE_BYTES,
        config: { key: 'write' },
        schema: {
          ...takesFile,
          summary: 'Import contracts from a spreadsheet',
          description:
            'The body is the file: CSV, TSV or .xlsx, of up to 10 MB and 10,000 rows. Rows with errors and duplicates are skipped, so it is safe to repeat.',
          querystring: fileQuery,
          response: { 200: fileReply },
        },
      },
      async (request, reply) => {
        const [{ described, agents }, result] = await importFile(request, request.query);
        const email = request.query.agent_email ?? request.caller.email;
        const name = (await loadAccount(deps.accounts, email))?.name ?? null;
        const whole = { ...described, own_agents: ownAgentsAmong(agents, email, name), ...result };
        return sendRows(reply, whole);
      },
    );

    scope.post(
      '/import/refused',
      {
        bodyLimit: MAX_FILE_BYTES,
        config: { key: 'read' },
        schema: {
          ...takesFile,
          summary: 'The rows of a spreadsheet that an import refuses, with their reasons, as CSV',
          description: 'The body is the file. Nothing is stored.',
          querystring: refusedQuery,
        },
      },
      async (request, reply) => {
        const [, { rows }] = await importFile(request, { ...request.query, dry_run: true });
        const mended = new Set(request.query.except?.split(',').map(Number));
        const refused = rows
          .filter(({ line, outcome }) => outcome === 'refused' && !mended.has(line))
          .map(({ line, errors }) => ({ line, errors }));
        const upload = { ...uploadOf(request, request.query), refused };
        return sendCsv(
          reply,
          'refused-rows.csv',
          await threads.run(request.caller.email, 'refusedCsv', upload),
        );
      },
    );
  });

  api.post(
    '/import/rows',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Import rows given as text by field',
        description: 'Takes up to 500 rows, and reads each as a row of a file.',
        querystring: importQuery,
        body: typedRowsInput,
        response: { 200: rowsReply },
      },
    },
    async (request, reply) => {
      const { settings, run } = await prepare(request, request.query);
      return sendRows(reply, await run(readRows(tableOfTyped(request.body.rows), settings)));
    },
  );
}

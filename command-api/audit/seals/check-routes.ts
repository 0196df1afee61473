import { type Finding, MAX_SEAL_BYTES, SEAL_TOO_LARGE, type Subject } from '#domain/audit/seals/seal.ts';
import { listedContracts } from '#projections/audit/seals/listed-contracts.ts';
import { checkAgainstLog } from '#workers/audit/seals/check-seal.ts';
import { about } from '#workers/audit/seals/compare.ts';
import { PublicError } from '#workers/errors.ts';
import { loadExportKey } from '#workers/history/signing-key.ts';
import { consume, HOUR_MS } from '#workers/limits/limits.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Api } from '../../http/api.ts';
import { VIEW_WAIT_MS } from '../../http/dispatch.ts';
import { takeFiles } from '../../http/take-files.ts';
import { otherKey, readSeal } from './read-seal.ts';
import { type SealFile, sealCheck } from './schemas.ts';
import { subjectOf } from './subject-of.ts';

/** Each check reads every event of the office. */
const CHECKS_AN_HOUR = 60;

class WrongFile extends PublicError {
  constructor(message: string) {
    super(400, message);
  }
}

const NOT_LISTED = { kind: 'removed', problem: 'It is no longer among your contracts.' } as const;

async function holdAgainstLog(
  { db, store, views }: Dependencies,
  subject: Subject,
  seal: SealFile,
): Promise<Finding[]> {
  await views.reach(await store.head(), VIEW_WAIT_MS);
  const listed = await listedContracts(db, subject);
  const key = otherKey(seal, 'This server', (await loadExportKey(db)).signer.fingerprint);
  if (key.length === 0) return checkAgainstLog(seal, store, listed.values());

  // The caller could have written this seal, so it must not lead to a contract that they cannot see.
  const contracts = [...new Map(seal.contracts.map((contract) => [contract.contract_id, contract])).values()];
  const own = { ...seal, subject, contracts: contracts.filter(({ contract_id }) => listed.has(contract_id)) };
  return [
    ...key,
    ...contracts.flatMap((contract) =>
      listed.has(contract.contract_id) ? [] : about(contract, [NOT_LISTED]),
    ),
    ...(await checkAgainstLog(own, store, listed.values())),
  ];
}

export function checkSealRoutes(api: Api, deps: Dependencies): void {
  api.register(async (scope: Api) => {
    takeFiles(scope, () => new PublicError(413, SEAL_TOO_LARGE));
    scope.post(
      '/brokerage/seal/check',
      {
        bodyLimit: MAX_SEAL_BYTES,
        config: { key: 'read', brokerageKey: true },
        schema: {
          tags: ['Audit'],
          consumes: ['application/octet-stream'],
          summary: 'Hold the records against an earlier seal',
          description: `The body is the seal's file, of up to 20 MB. A brokerage gets ${CHECKS_AN_HOUR} checks an hour.`,
          response: { 200: sealCheck },
        },
      },
      async ({ caller, body }) => {
        const subject = await subjectOf(deps, caller.email);
        const bytes = Buffer.isBuffer(body) ? body : Buffer.alloc(0);
        const { seal, stamp, findings: own } = await readSeal('This file', bytes, WrongFile);
        if (seal.subject.id !== subject.id || seal.subject.kind !== subject.kind)
          throw new WrongFile(
            `This seal is for the records of another brokerage or agent, not for ${subject.name}.`,
          );
        const limit = { key: ['seal-check', subject.id], max: CHECKS_AN_HOUR, windowMs: HOUR_MS };
        await consume(deps.db, [limit], deps.clock());
        const findings = [...(await holdAgainstLog(deps, subject, seal)), ...own];
        const { number, sealed_at, contracts } = seal;
        return {
          intact: findings.length === 0,
          number,
          sealed_at,
          contracts: contracts.length,
          stamp,
          findings,
        };
      },
    );
  });
}

import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { MAX_KEYS, newKeyInput } from '#domain/api-keys/input.ts';
import { refuse } from '#domain/decision.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { derivedId } from '#event-store/streams.ts';
import { revokeKey } from '#workers/api-keys/end-keys.ts';
import { findById, liveKeys } from '#workers/api-keys/find-keys.ts';
import { KEYS_A_DAY, makeKey } from '#workers/api-keys/make-key.ts';
import { recordEndings } from '#workers/api-keys/record.ts';
import type { KeyRow } from '#workers/api-keys/table.ts';
import { RequestRefused } from '#workers/errors.ts';
import { supervisedBrokerage } from '../brokerages/supervised-brokerage.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { idempotencyKeyOf } from '../http/dispatch.ts';
import { listReply } from '../http/schemas.ts';
import { type KeyReply, keyReply, madeKeyReply } from './schemas.ts';

const tags = ['API keys'];

const NO_SUCH_KEY = refuse('not-found', 'You have no such key');

const toReply = (key: KeyRow): KeyReply => ({
  key_id: key.id,
  name: key.name,
  scope: key.scope,
  brokerage: key.brokerage_id !== null,
  last_four: key.last_four,
  created_by: key.maker,
  created_at: key.made_at.toISOString(),
  last_used_at: key.last_used_at?.toISOString() ?? null,
});

export function apiKeyRoutes(api: Api, deps: Dependencies): void {
  const { db, brokerages } = deps;

  api.get(
    '/api-keys',
    {
      schema: {
        tags,
        summary: "The caller's keys and, for a broker, the brokerage's",
        response: { 200: listReply(keyReply) },
      },
    },
    async ({ caller: { email } }) => {
      const office = await deps.filing.brokerageOf(email);
      const own = await liveKeys(db, { maker: email, brokerage_id: null });
      const ofOffice =
        office && isBrokerOf(office, email)
          ? await liveKeys(db, { maker: email, brokerage_id: office.id })
          : [];
      const working = ofOffice.filter(({ maker }) => isBrokerOf(office, maker));
      return { Items: [...own, ...working].map(toReply), next: null };
    },
  );

  api.post(
    '/api-keys',
    {
      schema: {
        tags,
        summary: 'Make a key, and mail its maker',
        description: `The key is shown once, so a repeat with the same \`Idempotency-Key\` gives 409. A person or a brokerage can have ${MAX_KEYS} keys, and a person can make ${KEYS_A_DAY} a day.`,
        body: newKeyInput,
        response: { 201: madeKeyReply },
      },
    },
    async (request, reply) => {
      const { caller, body } = request;
      const brokerageId = body.brokerage ? (await supervisedBrokerage(deps, caller.email)).id : null;
      const repeatable = idempotencyKeyOf(request);
      const id = repeatable ? derivedId('api-key', caller.email, repeatable) : randomUUID();
      const key = await makeKey(deps, caller, { id, name: body.name, scope: body.scope, brokerageId });
      return reply.code(201).send({ key_id: id, key });
    },
  );

  api.post(
    '/api-keys/revoke',
    {
      schema: {
        tags,
        summary: "End a key at once: one's own, or as a broker the brokerage's",
        body: z.object({ key_id: z.guid('key_id must be a UUID').toLowerCase() }),
        response: { 200: z.object({}) },
      },
    },
    async ({ body, caller: { email } }) => {
      const key = await findById(db, body.key_id);
      const isOwner = key?.brokerage_id
        ? isBrokerOf(await brokerages.load(key.brokerage_id), email)
        : key?.maker === email;
      if (!isOwner) throw new RequestRefused(NO_SUCH_KEY);
      await recordEndings(deps, await revokeKey(db, body.key_id, email));
      return {};
    },
  );

  api.post(
    '/api-keys/revoke-all',
    {
      schema: {
        tags,
        summary: "End every key that the caller made, the brokerage's too, and pause their webhooks",
        description:
          'Id tokens from before this cannot make a key. The built-in sign-in does the same at a new password and at `GlobalSignOut`. A Cognito pool does not tell the server of those, so the app calls this.',
        response: { 200: z.object({}) },
      },
    },
    async ({ caller: { email } }) => {
      await recordEndings(deps, await db.transaction().execute((tx) => deps.secureAccount(tx, email)));
      return {};
    },
  );
}

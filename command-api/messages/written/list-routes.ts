import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { MERGE_FIELDS, stepField } from '#domain/messages/merge/fields.ts';
import { messagesIn } from '#domain/messages/message-record.ts';
import { undeliveredFrom } from '#projections/messages/deliveries-view.ts';
import { pageOf } from '#projections/page.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import { type Delivery, keyOf } from '#workers/messages/written/deliveries.ts';
import { mailStates } from '#workers/outbox/status.ts';
import { openContract } from '../../contracts/access.ts';
import { namesOf } from '../../contracts/named-people.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Api } from '../../http/api.ts';
import { paging, toList } from '../../http/paging.ts';
import { listReply } from '../../http/schemas.ts';
import { failureReply, mergeFieldReply, messageReply } from './schemas.ts';

const tags = ['Messages'];

/** Tells which of these queued copies have been tried in vain. The server's error is only for the operator. */
async function delaysAmong(
  { db }: Dependencies,
  queued: readonly Delivery[],
): Promise<(delivery: Delivery) => boolean> {
  const states = await mailStates(db, queued.map(keyOf));
  return (delivery) => {
    const state = states.get(keyOf(delivery));
    return state !== undefined && !state.finished && state.error !== null;
  };
}

export function messageListRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/contract/messages',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary:
          "A contract's messages and what became of each copy, newest first, for its team and its broker",
        querystring: z.object({ contract_id: contractId, ...paging(z.tuple([z.int()])) }),
        response: { 200: listReply(messageReply) },
      },
    },
    async ({ query: { contract_id: contractId, cursor, limit }, caller }) => {
      await openContract(deps, contractId, caller, 'internal');
      const all = messagesIn(await deps.activities.events(contractId));
      const rest = all.reverse().filter(({ number }) => !cursor || number < cursor[0]);
      const { items, next } = pageOf(rest, limit, ({ number }) => [number]);
      const queued = items.flatMap(({ message_id: messageId, readers }) =>
        readers
          .filter(({ status }) => status === 'queued')
          .map(({ person_id: personId }) => ({ contractId, messageId, personId })),
      );
      const isDelayed = await delaysAmong(deps, queued);
      const personOf = await namesOf(
        deps,
        items.map(({ sender }) => sender),
      );
      const shown = items.map(({ number: _, ...message }) => ({
        ...message,
        sender: personOf(message.sender),
        readers: message.readers.map((reader) =>
          isDelayed({ contractId, messageId: message.message_id, personId: reader.person_id })
            ? { ...reader, status: 'delayed' as const }
            : reader,
        ),
      }));
      return toList({ items: shown, next });
    },
  );

  api.get(
    '/messages/failures',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "The copies of the caller's messages that are delayed, or failed and were not dismissed",
        description: 'An agent also gets those of senders who have left the team.',
        response: { 200: listReply(failureReply) },
      },
    },
    async ({ caller: { email } }) => {
      const rows = await undeliveredFrom(deps.db, email, await workloadOf(deps, email));
      const idsOf = (row: (typeof rows)[number]): Delivery => ({
        contractId: row.contract_id,
        messageId: row.message_id,
        personId: row.person_id,
      });
      const isDelayed = await delaysAmong(deps, rows.map(idsOf));
      const Items = rows
        .filter((row) => row.failure !== null || isDelayed(idsOf(row)))
        .map((row) => ({
          ...row,
          former_sender: row.sender === email ? null : row.sender,
          status: row.failure === null ? ('delayed' as const) : ('failed' as const),
          reason: row.failure,
        }));
      return { Items, next: null };
    },
  );

  api.get(
    '/merge-fields',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: 'The merge fields that a message or a template can hold',
        description: "In `due.STEP_ID`, put any step's `step_id`.",
        response: { 200: listReply(mergeFieldReply) },
      },
    },
    () => ({
      Items: [...MERGE_FIELDS, stepField('STEP_ID')].map(({ name, label, group }) => ({
        name,
        label,
        group,
      })),
      next: null,
    }),
  );
}

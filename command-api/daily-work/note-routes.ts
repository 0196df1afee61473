import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { editNote, MAX_NOTES, removeNote, writeNote } from '#domain/daily-work/change-notes.ts';
import { newNoteInput, noteEditInput, noteInput } from '#domain/daily-work/input.ts';
import { pageOf } from '#projections/page.ts';
import { openContract } from '../contracts/access.ts';
import { changeActivity, idForRequest } from '../contracts/change-activity.ts';
import { namesOf } from '../contracts/named-people.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { noteReply, savedNoteReply } from './note-schemas.ts';

const tags = ['Daily work'];

export function noteRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/contract/notes',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "A contract's notes, newest first, for its team and its broker",
        querystring: z.object({ contract_id: contractId, ...paging(z.tuple([z.int()])) }),
        response: { 200: listReply(noteReply) },
      },
    },
    async ({ query: { contract_id, cursor, limit }, caller }) => {
      await openContract(deps, contract_id, caller, 'internal');
      const { notes } = await deps.activities.load(contract_id);
      const rest = [...notes.values()].reverse().filter(({ number }) => !cursor || number < cursor[0]);
      const { items, next } = pageOf(rest, limit, ({ number }) => [number]);
      const personOf = await namesOf(
        deps,
        items.map(({ author }) => author),
      );
      const shown = items.map(({ id, text, author, writtenAt, editedAt }) => ({
        note_id: id,
        text,
        author: personOf(author),
        created_at: writtenAt,
        edited_at: editedAt,
      }));
      return toList({ items: shown, next });
    },
  );

  api.post(
    '/contract/note',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Write a note',
        description: `It does not change the contract's version. A contract can have ${MAX_NOTES}.`,
        body: newNoteInput,
        response: { 201: savedNoteReply },
      },
    },
    async (request, reply) => {
      const { contract_id } = request.body;
      const id = idForRequest(request, 'note', contract_id);
      await changeActivity(deps, request, contract_id, (activity, context) =>
        writeNote(activity, { ...request.body, id }, context),
      );
      return reply.code(201).send({ contract_id, note_id: id });
    },
  );

  api.patch(
    '/contract/note',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: "Change one's own note. The history keeps its earlier words",
        body: noteEditInput,
        response: { 200: savedNoteReply },
      },
    },
    async (request) => {
      const { contract_id, note_id } = request.body;
      await changeActivity(deps, request, contract_id, (activity, context) =>
        editNote(activity, request.body, context),
      );
      return { contract_id, note_id };
    },
  );

  api.post(
    '/contract/note/remove',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: "Remove a note, as its author or the contract's agent. The history keeps it",
        body: noteInput,
        response: { 200: savedNoteReply },
      },
    },
    async (request) => {
      await changeActivity(deps, request, request.body.contract_id, (activity, context) =>
        removeNote(activity, request.body, context),
      );
      return request.body;
    },
  );
}

import { z } from 'zod';
import { dismissFailure } from '#domain/messages/deliver-message.ts';
import { messageIds, messageInput } from '#domain/messages/input.ts';
import { copyToPassOn, recordCopy } from '#domain/messages/write-message.ts';
import { unlessRefused } from '#workers/errors.ts';
import { tieToDraft } from '#workers/messages/drafts/tie-to-draft.ts';
import { linkIn } from '#workers/messages/written/link.ts';
import { decideMessage } from '#workers/messages/written/send.ts';
import { textToPassOn } from '#workers/messages/written/wording.ts';
import { changeActivity, idForRequest } from '../../contracts/change-activity.ts';
import type { Dependencies } from '../../dependencies.ts';
import { actorOf } from '../../http/actor.ts';
import type { Api } from '../../http/api.ts';
import { openScene } from './open-scene.ts';
import { previewOf } from './preview.ts';
import { copiedReply, previewReply, writtenReply } from './schemas.ts';

const tags = ['Messages'];

export function sendRoutes(api: Api, deps: Dependencies): void {
  api.post(
    '/contract/message',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Send a message to people on a contract',
        description:
          'Each copy is filled at sending, from what its reader may see. Nobody is sent one (400) if a field is empty for any of them, if one may not see a document or has stopped their mail, or if it looks like wiring instructions. A daily limit gives 429.',
        body: messageInput,
        response: { 201: writtenReply },
      },
    },
    async (request, reply) => {
      const { body, caller } = request;
      const id = idForRequest(request, 'message', body.contract_id);
      await changeActivity(deps, request, body.contract_id, (activity) =>
        decideMessage(deps, activity, caller.email, { ...body, id }),
      );
      return reply.code(201).send({ contract_id: body.contract_id, message_id: id });
    },
  );

  api.post(
    '/contract/message/preview',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: 'A message as each reader would get it, and what would stop it. Stores nothing',
        body: messageInput,
        response: { 200: previewReply },
      },
    },
    async ({ body, caller }) => previewOf(await openScene(deps, body.contract_id, caller), body),
  );

  api.post(
    '/contract/message/copy',
    {
      schema: {
        tags,
        summary: "One reader's copy as plain text, for the caller to send by their own means",
        description:
          'It is checked like a mail and recorded in the history. A link in it ends when the caller loses their access.',
        body: messageInput.omit({ document_ids: true }),
        response: { 200: copiedReply },
      },
    },
    async (request) => {
      const {
        body,
        caller: { email },
      } = request;
      const id = idForRequest(request, 'message', body.contract_id);
      const scene = await openScene(deps, body.contract_id, request.caller);
      const { message } = unlessRefused(await tieToDraft(deps, scene, { ...body, id }));
      const { copy } = unlessRefused(copyToPassOn(scene, message));
      const { url } = unlessRefused(await linkIn(deps, scene.contract, copy, actorOf(request.caller)));
      await changeActivity(deps, request, body.contract_id, () => recordCopy(email, message, copy));
      return { to: copy.reader.email, subject: copy.subject, text: textToPassOn(copy, url) };
    },
  );

  api.post(
    '/contract/message/dismiss',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: "Take a message's failures off its sender's list",
        body: messageIds,
        response: { 200: z.object({}) },
      },
    },
    async (request) => {
      const { contract_id, message_id } = request.body;
      await changeActivity(deps, request, contract_id, (activity) => dismissFailure(activity, message_id));
      return {};
    },
  );
}

import { documentsOf } from '#ops/testing/documents.ts';
import { newMarker } from '../markers.ts';
import { currentOf, sharedWith, withdraw } from '../model.ts';
import { ok } from '../stage.ts';
import { AUDIENCES } from './tools.ts';

export function documentCommands({
  pick,
  server,
  users,
  live,
  each,
  whole,
  documents,
  editor,
  send,
  change,
  isAccepted,
}) {
  async function upload(deal, audience, query) {
    const version = { name: newMarker('name'), content: newMarker('content') };
    const reply = await documentsOf(server, users[editor(deal)], deal.id).upload(version.content, {
      name: `${version.name}.txt`,
      ...(audience && { audience }),
      ...query,
    });
    const accepted = await isAccepted({ status: reply.status, body: reply }, deal, audience);
    return accepted && { id: reply.document_id, version };
  }

  async function addDocument({ deal, audience }) {
    const step_id = pick('step', [undefined, ...deal.steps.map(({ id }) => id)]);
    const added = await upload(deal, audience, step_id && { step_id });
    if (added)
      deal.documents.push({ id: added.id, versions: [added.version], ...sharedWith(audience, deal) });
  }

  return {
    upload: each(whole(live), addDocument),
    uploadShared: each(whole(live), ({ deal, audience = pick('audience', AUDIENCES) }) =>
      addDocument({ deal, audience }),
    ),
    shareDocument: each(documents(currentOf), async ({ deal, document }) => {
      const audience = pick('audience', AUDIENCES);
      const request = send(deal, 'patch', '/contract/document', { document_id: document.id, audience });
      if (await isAccepted(request, deal, audience)) Object.assign(document, sharedWith(audience, deal));
      return (_who, marker) => marker === currentOf(document).name;
    }),
    newVersion: each(documents(), async ({ deal, document }) => {
      document.versions.push((await upload(deal, undefined, { document_id: document.id })).version);
    }),
    withdraw: each(documents(currentOf), async ({ deal, document, version: given }) => {
      const standing = document.versions.filter(({ withdrawn }) => !withdrawn);
      const version = given ?? pick('version', [currentOf(document), ...standing]);
      const number = document.versions.indexOf(version) + 1;
      const body = { document_id: document.id, version: number, reason: 'Wrong file' };
      const reply = await send(deal, 'post', '/contract/document/withdraw', body);
      const isLocked = reply.status === 403 && deal.filed;
      await (isLocked ? change(deal, 'post', '/contract/document/withdraw', body, 'broker') : ok(reply));
      withdraw(deal, document, version);
    }),
  };
}

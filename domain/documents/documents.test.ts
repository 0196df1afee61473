import { expect, test } from 'vitest';
import { cancelContract } from '../contracts/cancel-contract.ts';
import { holdsContent, MAX_UPLOADS } from '../contracts/document.ts';
import { created, ID, typesOf } from '../contracts/testing/scenario.ts';
import { filterHistory } from '../history/filter.ts';
import { historyOf } from '../history/history.ts';
import { archiveNames } from './archive-names.ts';
import { addDocument, refileDocument, withdrawDocument } from './commands.ts';
import { uploadInput } from './input.ts';
import { missingDocuments } from './missing.ts';
import { documentsSeenBy, findVersion } from './record.ts';

const hash = (letter) => letter.repeat(64);

function file() {
  const contract = created({ side: 'buyer', buyer_email: 'buyer@example.com' });
  const on = (command) => (input, context?) =>
    contract.give((state, given) => command(state, input, given), context);
  return {
    ...contract,
    add: (letter, input = {}, context?) =>
      contract.give(
        (state, given) =>
          addDocument(
            state,
            { name: `${letter}.pdf`, ...input },
            { size: 2048, sha256: hash(letter), mediaType: 'application/pdf' },
            given,
          ),
        context,
      ),
    lastId: () => contract.stateAt().documents.at(-1).id,
    refile: on(refileDocument),
    withdraw: on(withdrawDocument),
    redefine: (stepId, changes) =>
      contract.give(() => ({ events: [{ type: 'StepRedefined', data: { stepId, ...changes } }] })),
    seenBy: (relation) => documentsSeenBy(contract.stateAt(), relation),
    namesFor: (relation) => documentsSeenBy(contract.stateAt(), relation).map(({ name }) => name),
  };
}

test('a document starts with the team, and each audience adds people', () => {
  const { add, namesFor } = file();
  add('a');
  add('b', { audience: 'our-side' });
  add('c', { audience: 'everyone' });
  expect(['coordinator', 'broker', 'buyer', 'party', 'stranger'].map(namesFor)).toEqual([
    ['a.pdf', 'b.pdf', 'c.pdf'],
    ['a.pdf', 'b.pdf', 'c.pdf'],
    ['b.pdf', 'c.pdf'],
    ['c.pdf'],
    [],
  ]);
});

test('a version is never overwritten, and only the team sees the earlier ones and who sent them', () => {
  const { add, lastId, seenBy, stateAt } = file();
  add('a', { audience: 'everyone' });
  const document_id = lastId();
  expect(typesOf(add('b', { document_id }))).toEqual(['DocumentVersionAdded']);
  expect(typesOf(add('b', { document_id }))).toEqual([]);
  expect(seenBy('agent')[0].versions.map(({ sha256 }) => sha256)).toEqual([hash('a'), hash('b')]);
  expect(seenBy('buyer')[0].versions).toEqual([
    {
      version: 2,
      name: 'b.pdf',
      media_type: 'application/pdf',
      size: 2048,
      sha256: hash('b'),
      uploaded_at: '2027-03-10T19:00:00.000Z',
    },
  ]);
  expect(findVersion(stateAt(), 'buyer', document_id, 1).ok).toBe(false);
  expect(findVersion(stateAt(), 'agent', document_id, 1).version.sha256).toBe(hash('a'));
});

test('withdrawing a shared version does not show the draft before it to anyone outside the team', () => {
  const { add, lastId, withdraw, namesFor } = file();
  add('a');
  const document_id = lastId();
  add('b', { document_id, audience: 'everyone' });
  expect(typesOf(withdraw({ document_id, version: 2, reason: 'Wrong file' }))).toEqual([
    'DocumentWithdrawn',
    'DocumentRefiled',
  ]);
  expect([namesFor('agent'), namesFor('buyer')]).toEqual([['a.pdf'], []]);
  expect(typesOf(withdraw({ document_id, version: 2, reason: 'Wrong file' }))).toEqual([]);
  expect(withdraw({ document_id, version: 2, reason: 'Again' }).refusal.conflicts).toMatchObject([
    { theirs: 'Wrong file', yours: 'Again' },
  ]);
});

test('a withdrawn version keeps its record, and its content is wanted while another version has it', () => {
  const { add, lastId, withdraw, seenBy, stateAt } = file();
  const ids = [1, 2].map(() => add('a', { audience: 'everyone' }) && lastId());
  const held = ids.map(
    (document_id) =>
      withdraw({ document_id, version: 1, reason: 'Wrong file' }) &&
      holdsContent(stateAt().documents, hash('a')),
  );
  expect(held).toEqual([true, false]);
  expect(seenBy('agent')[0]).toMatchObject({
    name: 'a.pdf',
    current: null,
    versions: [{ sha256: hash('a'), withdrawal: { reason: 'Wrong file' } }],
  });
  expect(seenBy('buyer')).toEqual([]);
  expect(findVersion(stateAt(), 'agent', ids[0]).refusal.message).toBe('This document was withdrawn');
});

test('a shared document does not give away a hidden step, nor outlast a deleted contract', () => {
  const { add, redefine, seenBy, archive } = file();
  redefine('inspection', { audience: 'team' });
  add('a', { step_id: 'inspection', audience: 'everyone' });
  expect([seenBy('agent')[0].step_id, seenBy('buyer')[0].step_id]).toEqual(['inspection', null]);
  archive();
  expect([seenBy('agent').length, seenBy('buyer').length]).toEqual([1, 0]);
  expect(add('b').refusal.reason).toBe('not-found');
});

test('only the team adds, shares and withdraws, and only on what the contract has', () => {
  const { add, refile, withdraw, lastId } = file();
  add('a', { audience: 'everyone' });
  const [document_id, buyer] = [lastId(), { email: 'buyer@example.com' }];
  const refusals = [
    add('b', {}, buyer),
    refile({ document_id, audience: 'team' }, buyer),
    withdraw({ document_id, version: 1, reason: 'Mine' }, buyer),
    add('b', { step_id: 'no-such' }),
    add('b', { amendment_id: ID }),
    add('b', { step_id: 'inspection', amendment_id: ID }),
    add('b', { document_id: ID }),
    withdraw({ document_id, version: 2, reason: 'None' }),
  ].map(({ refusal }) => refusal.reason);
  expect(refusals).toEqual([
    'forbidden',
    'forbidden',
    'forbidden',
    'invalid',
    'invalid',
    'invalid',
    'not-found',
    'not-found',
  ]);
});

test('a contract takes no more than its limit of uploads', () => {
  const { add, stateAt, give } = file();
  add('a');
  const full = { ...stateAt(), documents: Array(MAX_UPLOADS).fill(stateAt().documents[0]) };
  const nearlyFull = { ...full, documents: full.documents.slice(1) };
  expect(give((_, context) => addDocument(nearlyFull, { name: 'b' }, {}, context)).ok).toBe(true);
  expect(give((_, context) => addDocument(full, { name: 'b' }, {}, context)).refusal.message).toBe(
    'A contract can have at most 1,000 uploads',
  );
});

test('a step lacks its document until one stands on it, or it is not required', () => {
  const { add, lastId, refile, withdraw, redefine, edit, give, stateAt } = file();
  const missing = () => missingDocuments(stateAt()).map(({ step_id }) => step_id);
  for (const step of ['accepted', 'inspection', 'appraisal']) redefine(step, { document: 'required' });
  add('a');
  expect(missing()).toEqual(['accepted', 'inspection', 'appraisal']);
  refile({ document_id: lastId(), step_id: 'inspection' });
  edit({ steps: [{ step_id: 'appraisal', status: 'Not required' }] });
  expect(missing()).toEqual(['accepted']);
  withdraw({ document_id: lastId(), version: 1, reason: 'Wrong house' });
  expect(missing()).toEqual(['accepted', 'inspection']);
  give((state, context) =>
    cancelContract(state, { reason: 'inspection', details: '', earnest_money: 'refunded' }, context),
  );
  expect(missing()).toEqual(['accepted']);
});

test('the history tells each event with its SHA-256, and finds it under its step', () => {
  const { add, lastId, refile, withdraw, events, stateAt } = file();
  add('a');
  const document_id = lastId();
  refile({ document_id, audience: 'our-side', step_id: 'inspection' });
  add('b', { document_id });
  withdraw({ document_id, version: 1, reason: 'Unsigned' });
  const { title } = stateAt().steps.find(({ id }) => id === 'inspection');
  const entries = filterHistory(historyOf(events), { kind: 'document' });
  expect(entries.map(({ sentence, why }) => [sentence, why])).toEqual([
    [`Added the document “a.pdf” (2 kB, SHA-256 ${hash('a')}) to the contract, for our team only.`, null],
    [
      `On the document “a.pdf”, changed who sees it from our team only to our team and clients and moved it from the contract to the step “${title}”.`,
      null,
    ],
    [`Added version 2 of “a.pdf”: “b.pdf” (2 kB, SHA-256 ${hash('b')}).`, null],
    [`Withdrew version 1 of “a.pdf” (2 kB, SHA-256 ${hash('a')}).`, 'Unsigned'],
  ]);
  expect(filterHistory(entries, { step_id: 'inspection' })).toHaveLength(3);
});

test.each([
  ['C:\\fakepath\\Offer.pdf', 'Offer.pdf'],
  ['../../Offer.pdf', 'Offer.pdf'],
  ['Offer\u202Efdp.exe', 'Offerfdp.exe'],
  ['Two\r\nlines.pdf', 'Two lines.pdf'],
  ['..', undefined],
  ['folder/', undefined],
])('the file name %j is kept as %j', (name, kept) => {
  expect(uploadInput.safeParse({ contract_id: ID, name }).data?.name).toBe(kept);
});

test('names in a zip differ, and suit any file system', () => {
  const { add, lastId, stateAt } = file();
  add('a', { name: 'What? "Now": 1.pdf' });
  add('b', { name: 'What? "Now": 1.pdf', document_id: lastId() });
  add('c', { name: `${'王'.repeat(196)}.pdf` });
  expect(archiveNames(stateAt().documents).map(({ name }) => name)).toEqual([
    '001-v1-What_ _Now__ 1.pdf',
    '001-v2-What_ _Now__ 1.pdf',
    `002-v1-${'王'.repeat(56)}.pdf`,
  ]);
});

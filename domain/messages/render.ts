import { formatAddress } from '../places/address.ts';
import { type Attached, attachmentsOf, hiddenFrom } from './attachments.ts';
import type { MessageInput } from './input.ts';
import { faultsIn, fill, plainText } from './merge/fill.ts';
import type { Part } from './merge/reader-view.ts';
import { looksLikeWiring, WIRING } from './merge/wiring.ts';
import { findReader, type MessageScene, type Reader, viewFor, whyNoAccess, whyNoMail } from './readers.ts';
import { signatureOf } from './signature.ts';

/** Lists can be repeated, so a short text could otherwise fill to megabytes. */
const MAX_FILLED_LENGTH = 60_000;
const MAX_FILLED_SUBJECT = 400;

export interface Problem {
  field: 'person_ids' | 'subject' | 'body' | 'document_ids';
  message: string;
}

/** A message as one reader gets it. */
export interface Copy {
  reader: Reader;
  subject: string;
  /** The signature is the last. */
  parts: Part[];
  /** Why this copy must not leave us, by mail or otherwise. */
  problems: Problem[];
  /** Why we may not mail it, although the team may pass it on. */
  noMail: string | null;
}

export interface Rendering {
  copies: Copy[];
  attached: Attached[];
  /** What is wrong whoever reads it. */
  problems: Problem[];
}

export type Composition = Pick<MessageInput, 'person_ids' | 'subject' | 'body' | 'document_ids' | 'step_id'>;

const about =
  (field: Problem['field']) =>
  (message: string): Problem => ({ field, message });

/** What else of a letter users have typed: the names in its byline, the address in its heading, and its files' names. */
const typedAround = (
  { contract, agentAccount, senderAccount }: MessageScene,
  attached: readonly Attached[],
): string[] => [
  ...new Set([senderAccount?.name ?? '', contract.agent.name ?? agentAccount?.name ?? '']),
  formatAddress(contract.property),
  ...attached.map(({ name }) => name),
];

function copyFor(
  scene: MessageScene,
  reader: Reader,
  message: Composition,
  signature: string,
  attached: readonly Attached[],
): Copy {
  const noAccess = whyNoAccess(scene, reader);
  if (noAccess)
    return { reader, subject: '', parts: [], problems: [about('person_ids')(noAccess)], noMail: null };

  const filled = fill(message, viewFor(scene, reader, message.step_id ?? null));
  const parts: Part[] = signature ? [...filled.parts, { type: 'paragraph', text: signature }] : filled.parts;
  const problems = [
    ...filled.empty.map(({ place, name, why }) =>
      about(place)(`{{${name}}} is empty for ${reader.called}. ${why}`),
    ),
    ...hiddenFrom(scene.contract, reader, attached).map(about('document_ids')),
  ];
  const text = plainText(parts);
  if (text.length > MAX_FILLED_LENGTH || filled.subject.length > MAX_FILLED_SUBJECT) {
    const place = text.length > MAX_FILLED_LENGTH ? 'body' : 'subject';
    const problem = about(place)(
      `With its fields filled in, the ${place === 'body' ? 'message' : place} is too long`,
    );
    return { reader, subject: '', parts: [], problems: [problem], noMail: null };
  }
  if (looksLikeWiring([...typedAround(scene, attached), filled.subject, text].join('\n;')))
    problems.unshift(about('body')(WIRING));
  return { reader, subject: filled.subject, parts, problems, noMail: whyNoMail(scene, reader) ?? null };
}

/** The one way in which a message is filled: for its preview, for its checks, and again for each reader at sending. */
export function render(
  scene: MessageScene,
  message: Composition,
  signature = signatureOf(scene.senderAccount),
): Rendering {
  const readers = message.person_ids.flatMap((id) => findReader(scene, id) ?? []);
  const { attached, faults } = attachmentsOf(scene.contract, message.document_ids ?? []);
  const problems = [...faultsIn(message), ...faults.map(about('document_ids'))];
  if (readers.length < message.person_ids.length)
    problems.unshift(about('person_ids')('One of these people is not on the contract'));
  const isNew = ({ message }: Problem): boolean => !problems.some((each) => each.message === message);
  const copies = readers
    .map((reader) => copyFor(scene, reader, message, signature, attached))
    .map((copy) => ({ ...copy, problems: copy.problems.filter(isNew) }));
  return { copies, attached, problems };
}

/** Everything that stops the message from being mailed. */
export function problemsOf({ problems, copies }: Rendering): Problem[] {
  return [
    ...problems,
    ...copies.flatMap((copy) => [
      ...copy.problems,
      ...(copy.noMail ? [about('person_ids')(copy.noMail)] : []),
    ]),
  ];
}

import { z } from 'zod';
import { emailOf } from '#domain/aggregate.ts';
import { KEY_ENDINGS, type KeyEnding } from '#domain/api-key.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMail, queueMails } from '../outbox/outbox.ts';
import { findById } from './find-keys.ts';

const MADE_MAIL = 'api-key-made';
const ENDED_MAIL = 'api-key-ended';

const about = z.object({ keyId: z.string(), cause: z.enum(KEY_ENDINGS).optional() });

/** It goes even if the key has been revoked since: a thief may have used it, and tidied up. */
const madeLetter: LetterKind = {
  kind: MADE_MAIL,
  queuedBy: {
    type: 'ApiKeyMade',
    async react({ id, actor, data }, tx): Promise<void> {
      const to = emailOf(actor);
      if (to)
        await queueMail(tx, { key: `${MADE_MAIL}:${id}`, kind: MADE_MAIL, to, details: about.parse(data) });
    },
  },
  async compose(mail, { db, publicUrl }): Promise<Letter | null> {
    const key = await findById(db, about.parse(mail.details).keyId);
    if (!key) return null;
    const verb = key.scope === 'write' ? 'read and change' : 'read';
    const reach = key.brokerage_id ? "your brokerage's records, as a broker" : 'your contracts';
    return {
      subject: 'A new API key was made in your account',
      heading: 'A new API key',
      blocks: [
        {
          type: 'paragraph',
          text: `Someone logged in as ${key.maker} made a key that ends in ${key.last_four}. A program that holds it can ${verb} ${reach}, with no password.`,
        },
        {
          type: 'paragraph',
          text: 'If that was not you, change your password now, under Account, and log out everywhere. Either ends every key that was made in your name.',
        },
        { type: 'button', label: 'See your keys', url: `${publicUrl}/programs` },
      ],
      footer: 'You get this message whenever a key is made in your name.',
    };
  },
};

const WHY: Record<Exclude<KeyEnding, 'revoked'>, string> = {
  'account-secured': 'its maker got a new password, or was logged out everywhere',
  'broker-left': 'its maker is no longer a broker of the office',
  restore: 'the server was restored from a backup',
};

/** Nobody chose to end this key, so its program would stop unnoticed. A brokerage's key concerns all its brokers. */
const endedLetter: LetterKind = {
  kind: ENDED_MAIL,
  queuedBy: {
    type: 'ApiKeyRevoked',
    async react({ id, data }, tx, { brokerages }): Promise<void> {
      const details = about.parse(data);
      const key = details.cause !== 'revoked' && (await findById(tx, details.keyId));
      if (!key) return;
      const members = key.brokerage_id ? (await brokerages.load(key.brokerage_id))?.members : undefined;
      const readers = members?.filter(({ role }) => role === 'broker').map(({ email }) => email) ?? [
        key.maker,
      ];
      await queueMails(
        tx,
        readers.map((to) => ({ key: `${ENDED_MAIL}:${id}:${to}`, kind: ENDED_MAIL, to, details })),
      );
    },
  },
  async compose(mail, { db, brokerages, publicUrl }): Promise<Letter | null> {
    const key = await findById(db, about.parse(mail.details).keyId);
    if (!key?.ending || key.ending === 'revoked') return null;
    if (key.brokerage_id && !isBrokerOf(await brokerages.load(key.brokerage_id), mail.to)) return null;
    return {
      subject: 'An API key has stopped working',
      heading: 'An API key has ended',
      blocks: [
        {
          type: 'paragraph',
          text: `The key “${key.name}”, made by ${key.maker}, has ended because ${WHY[key.ending]}. If a program of yours still needs it, make a new key for that program.`,
        },
        { type: 'button', label: 'See your keys', url: `${publicUrl}/programs` },
      ],
      footer: 'You get this message whenever a key ends without being revoked by hand.',
    };
  },
};

export const keyLetters: LetterKind[] = [madeLetter, endedLetter];

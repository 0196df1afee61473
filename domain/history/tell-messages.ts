import type { MessageEvent } from '../contracts/activity/message.ts';
import { nameAndAddress } from '../people/name-party.ts';
import { listed, quoted } from './change-wording.ts';
import type { Telling } from './tell-change.ts';
import { tellMail } from './tell-mail.ts';

export function tellMessage({ type, data }: MessageEvent): Telling {
  const kind = 'message';
  switch (type) {
    case 'MessageWritten': {
      const to = listed(data.to.map((each) => nameAndAddress(each) ?? each.email));
      const files = listed(data.attachments.map(({ name }) => quoted(name)));
      return {
        kind,
        sentence: `Wrote ${quoted(data.title)} to ${to}${files && `, with ${files}`}.`,
        why: data.automatic ? `${data.sender} had turned on automatic sending for its template.` : null,
        text: data.body,
      };
    }
    case 'MessageSent': {
      const what = quoted(data.subject);
      return { kind, sentence: tellMail(data, what, `Sent ${what} to ${data.email}.`), text: data.text };
    }
    case 'MessageFailed':
      return {
        kind,
        sentence: `Could not deliver ${quoted(data.title)} to ${data.email}.`,
        why: data.reason,
      };
    case 'MessageFailureDismissed':
      return { kind, sentence: `Saw that ${quoted(data.title)} was not delivered.` };
    case 'MessageCopied':
      return {
        kind,
        sentence: `Copied ${quoted(data.subject)} for ${nameAndAddress(data) ?? 'a party'}. It was not e-mailed from here.`,
        text: data.text,
      };
    case 'DraftDiscarded':
      return { kind, sentence: `Discarded the draft ${quoted(data.name)}.` };
    default:
      throw new Error(`The activity event ${type satisfies never} has no sentence.`);
  }
}

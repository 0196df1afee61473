import type { ReactNode } from 'react';
import type { MessageInput } from '#domain/messages/input.ts';
import { PassOn } from '../pass-on/pass-on.tsx';
import type { PreviewReader } from '../preview/problems.ts';
import classes from './compose.module.css';

const WHY = {
  'no-server': 'Each reader has a copy of their own for you to send.',
  limit: "Today's limit on messages is reached. Each reader has a copy of their own for you to send.",
  'no-mail': 'We cannot e-mail these readers. You can pass their copy on.',
};

interface ByHandProps {
  why: keyof typeof WHY;
  message: MessageInput;
  readers: readonly PreviewReader[];
  check(): boolean;
  onPassed(personId: string): void;
}

export function ByHand({ why, message, readers, check, onPassed }: ByHandProps): ReactNode {
  if (readers.length === 0) return null;
  return (
    <section className={classes.byHand} aria-label="Send it yourself">
      <div>
        <h3>Send it yourself</h3>
        <p className={classes.hint}>
          {WHY[why]} {Boolean(message.document_ids?.length) && 'You must attach the documents by hand.'}
        </p>
      </div>
      {readers.map((reader) => (
        <PassOn
          key={reader.person_id}
          message={message}
          reader={reader}
          isMain={why !== 'no-mail'}
          check={check}
          onPassed={() => onPassed(reader.person_id)}
        />
      ))}
    </section>
  );
}

import type { EventHandler, WorkerDependencies } from './dependencies.ts';
import type { AfterDelivery, Delivery, MailerDependencies } from './outbox/delivery.ts';
import type { Composer, Letter, QueuedMail } from './outbox/letter.ts';

/** One kind of mail: its trigger, content and follow-up. A feature lists its own under `letters`. */
export interface LetterKind {
  /** Stored with each queued mail, so it never changes. */
  kind: string;
  /** Absent where a route or a job queues the mail. */
  queuedBy?: EventHandler;
  /** Writes the letter at the moment of sending, so that rights are checked again. Null drops the mail. */
  compose(mail: QueuedMail, deps: WorkerDependencies): Promise<Letter | null>;
  /** Runs once the mail is sent or has failed for good, and again after a crash or an error, until it succeeds. */
  afterDelivery?(delivery: Delivery, deps: WorkerDependencies): Promise<void>;
}

export function bindLetters(
  letters: readonly LetterKind[],
  deps: WorkerDependencies,
): Required<Pick<MailerDependencies, 'composers' | 'afterDelivery'>> {
  const composers: Record<string, Composer> = {};
  const recorders: Record<string, AfterDelivery> = {};
  for (const { kind, compose, afterDelivery } of letters) {
    composers[kind] = (mail) => compose(mail, deps);
    if (afterDelivery) recorders[kind] = (delivery) => afterDelivery(delivery, deps);
  }
  return { composers, afterDelivery: recorders };
}

import type { MailRoute } from '#domain/mail-route.ts';
import { judgeAutomatic, type Verdict } from '#domain/messages/drafts/automatic.ts';
import { mailable } from '#domain/messages/drafts/draft.ts';
import { type StepDraft, stepDrafts } from '#domain/messages/drafts/step-drafts.ts';
import type { MessageScene } from '#domain/messages/readers.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import { checkLimits, LimitReached } from '../../limits/limits.ts';
import { addressesHeldBack } from '../../people/new-addresses.ts';
import type { DraftTemplate } from '../templates.ts';
import { limitsOn } from '../written/limits.ts';
import { lastRestore } from './last-restore.ts';
import { draftSourcesOf } from './plan-messages.ts';

export type DraftDependencies = WorkerDependencies & { mailRoute: MailRoute };

export type JudgedDraft = StepDraft & {
  /** Only if its template is turned on. */
  verdict?: Verdict;
};

/** Only looks, and spends nothing. */
async function isOverLimit(
  { db }: WorkerDependencies,
  { contract, now }: MessageScene,
  { readers, template }: StepDraft,
): Promise<boolean> {
  const emails = mailable(readers).flatMap(({ email }) => email ?? []);
  const limits = emails.flatMap((email) => limitsOn(contract, email, template.id));
  if ((await addressesHeldBack(db, contract.agent.email, emails)).size > 0) return true;
  return checkLimits(db, limits, now).then(
    () => false,
    (error: unknown) => error instanceof LimitReached || Promise.reject(error),
  );
}

async function verdictOn(
  deps: DraftDependencies,
  scene: MessageScene,
  draft: StepDraft,
  { sender, since: turnedOnAt }: NonNullable<DraftTemplate['automatic']>,
): Promise<Verdict> {
  if (deps.mailRoute !== 'smtp') return { held: 'This server cannot send e-mail' };
  const [senderAccount, events, restoredAt] = await Promise.all([
    loadAccount(deps.accounts, sender),
    deps.contracts.events(scene.contract.id),
    lastRestore(deps),
  ]);
  const verdict = judgeAutomatic({ ...scene, sender, senderAccount }, draft, {
    events,
    turnedOnAt,
    restoredAt,
  });
  if ('held' in verdict || !verdict.isDue) return verdict;
  return (await isOverLimit(deps, scene, draft))
    ? { held: "Today's limit on messages has been reached" }
    : verdict;
}

/** A contract's step drafts, which are the same for its whole team, and what becomes of those that go by themselves. */
export async function stepDraftsOf(deps: DraftDependencies, scene: MessageScene): Promise<JudgedDraft[]> {
  const { messages, templates } = await draftSourcesOf(deps, scene.contract);
  return Promise.all(
    stepDrafts(scene, messages, [...templates.values()]).map(async (draft): Promise<JudgedDraft> => {
      const { automatic, isPaused } = templates.get(draft.template.id) ?? {};
      if (isPaused) return { ...draft, verdict: { held: 'Automatic sending of this template is paused' } };
      return automatic ? { ...draft, verdict: await verdictOn(deps, scene, draft, automatic) } : draft;
    }),
  );
}

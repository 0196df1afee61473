import { sql } from 'kysely';
import type { AddressedNotice } from '#domain/contracts/activity/appointment.ts';
import { isCalledOff } from '#domain/contracts/attendance.ts';
import { isShutOut, relationTo } from '#domain/contracts/rights.ts';
import {
  isSameNotice,
  type NoticeOutcome,
  owedNotices,
  recordNotice,
} from '#domain/daily-work/appointments/notices.ts';
import { stopOf } from '#domain/people/mail-stop.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { Database } from '#projections/database.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { linkForMail } from '../people/links.ts';
import { isAdmitted } from '../people/new-addresses.ts';
import { recipientOf } from '../people/recipients.ts';
import { appointmentWording } from './appointment-wording.ts';

export const APPOINTMENT = 'appointment';

export interface QueuedNotice {
  contractId: string;
  notice: AddressedNotice;
  /** Why it is only to be recorded as not sent, if that is known before its turn. */
  withheld: keyof typeof WITHHELD | null;
}

const WITHHELD = {
  'not-me': 'The owner of this address answered "This is not me".',
  stopped: 'This person has stopped e-mail about the contract.',
  unsubscribed: 'This person has unsubscribed.',
  invitations: 'This person has been sent too many invitations today.',
  addresses: 'The limit of new addresses for today has been reached.',
  restored: 'It was still waiting when this server was restored from a backup.',
};

async function record(
  { activities }: WorkerDependencies,
  { contractId, notice }: Omit<QueuedNotice, 'withheld'>,
  outcome: NoticeOutcome,
): Promise<void> {
  await activities.execute(contractId, {
    actor: { kind: 'system' },
    decide: (activity) => recordNotice(activity, notice, outcome),
  });
}

/** A restore sends none of the backup's mail, which may be out of date. The team must learn who was not invited. */
export async function withholdRestoredNotices(tx: Database): Promise<void> {
  const change: Partial<QueuedNotice> = { withheld: 'restored' };
  await sql`update mail_outbox set details = details || ${JSON.stringify(change)}::jsonb
    where kind = ${APPOINTMENT} and outcome is null`.execute(tx);
}

export const appointmentLetter: LetterKind = {
  kind: APPOINTMENT,

  /** Drops a notice that is no longer owed: whatever changed has queued its own. */
  async compose({ to: email, details }, deps): Promise<Letter | null> {
    const { db, clock, publicUrl } = deps;
    const { contractId, notice: queued, withheld } = details as QueuedNotice;
    const [contract, activity] = await Promise.all([
      deps.contracts.load(contractId),
      deps.activities.load(contractId),
    ]);
    const appointment = activity.appointments.get(queued.appointmentId);
    if (!contract || !appointment) return null;
    const agentAccount = await loadAccount(deps.accounts, contract.agent.email);
    const [team, now] = [agentAccount?.team ?? [], clock()];
    const notice = owedNotices(appointment, { contract, team, now }).find((each) => each.email === email);
    if (!notice || !isSameNotice(notice, queued)) return null;

    // An appointment cannot wait for tomorrow's allowance, so the team is told instead.
    const withhold = (reason: keyof typeof WITHHELD): Promise<null> =>
      record(deps, { contractId, notice }, { error: WITHHELD[reason], withheld: true }).then(() => null);
    const relation = contract.archive ? 'stranger' : relationTo(contract, email, team);
    const isOut = relation === 'stranger' && isShutOut(contract, email);
    const stop = isOut ? 'not-me' : stopOf(activity, agentAccount, email);
    if (stop) return withhold(stop);
    const recipient = await recipientOf(db, email);
    if (!recipient?.enabled) return withhold('unsubscribed');
    if (withheld) return withhold(withheld);
    if (notice.method === 'REQUEST' && !(await isAdmitted(db, contract.agent.email, email, now.slice(0, 10))))
      return withhold('addresses');

    const letter = appointmentWording({
      notice,
      held: appointment.told.get(email)?.holds ?? null,
      goesAhead: !contract.archive && !isCalledOff(appointment, contract),
      contract,
      agentName: contract.agent.name ?? agentAccount?.name ?? null,
      relation,
      linkUrl: relation === 'stranger' ? null : await linkForMail(deps, { contract, relation }, email),
      publicUrl,
      token: recipient.token,
    });
    return { ...letter, about: [contractId, JSON.stringify(notice)] };
  },

  async afterDelivery({ about: [contractId, sent], key: _key, to: _to, ...outcome }, deps): Promise<void> {
    if (contractId && sent) await record(deps, { contractId, notice: JSON.parse(sent) }, outcome);
  },
};

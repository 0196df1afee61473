import type { Contract } from '#domain/contracts/contract.ts';
import type { MailRoute } from '#domain/mail-route.ts';
import type { Roster } from '#domain/teams/roster.ts';
import type { Executed } from '#event-store/repository.ts';
import type { Database } from '#projections/database.ts';
import type { RecoveryDependencies } from '#projections/runner/set-aside/recover.ts';
import type { KeyRow } from '#workers/api-keys/table.ts';
import type { BillingService } from '#workers/billing/service.ts';
import type { WorkerDependencies } from '#workers/dependencies.ts';
import type { Incoming } from '#workers/documents/incoming.ts';
import type { Leases } from '#workers/documents/leases.ts';
import type { Reach } from '#workers/webhooks/post.ts';
import type { Threads } from './heavy-work.ts';
import type { IdentityProvider } from './identity/identity-provider.ts';
import type { Mailbox } from './messages/mailbox/routes.ts';
import type { Captcha } from './site/captcha/captcha.ts';

/** What routes work with: all that workers have, the adapters that ops/ chose, and a few settings. */
export interface Dependencies extends WorkerDependencies {
  identity: IdentityProvider;
  /** Absent while billing is off. */
  billing: BillingService | undefined;
  captcha: Captcha;
  incoming: Incoming;
  leases: Leases;
  threads: Threads;
  /**
   * `contracts` with a small cache of its own, for imports and downloads. They touch thousands of contracts once, and
   * would otherwise push out those that people are working on.
   */
  bulkContracts: WorkerDependencies['contracts'];
  mailRoute: MailRoute;
  /** Only while mail goes to files. */
  mailbox: Mailbox | undefined;
  /** What contracts need from brokerages. It is injected because brokerages already import contracts. */
  filing: {
    brokerageOf(email: string): Promise<Roster | null>;
    number(contract: Contract | null): Promise<Executed<Contract | null> | undefined>;
  };
  /**
   * Ends what a thief may have left behind: keys, webhooks and, with `everywhere`, the calendar address. `by` is null
   * for the operator. It is injected because those features import sign-in.
   */
  secureAccount(
    tx: Database,
    email: string,
    how?: { everywhere?: boolean; by?: string | null },
  ): Promise<KeyRow[]>;
  recovery: RecoveryDependencies;
  /** Whether the projector in this process, if there is one, failed on its last batch. */
  isProjectorFailing(): boolean;
  rateLimitPerMinute: number;
  /** Whether the worker sends the daily digests. */
  reminders: boolean;
  /** Whether the worker makes and mails the daily seals. */
  dailySeals: boolean;
  timestampUrl: string | undefined;
  webhookReach: Reach;
  supportEmail: string | undefined;
  recaptchaSiteKey: string | undefined;
  mapboxToken: string | undefined;
  /** Only in the demo: makes a made-up contract to try the reading on. */
  sampleContract: (() => Promise<Buffer>) | undefined;
}

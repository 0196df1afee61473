import type pg from 'pg';
import type { Logger } from 'pino';
import type { Routes } from '#command-api/app.ts';
import type { Services } from '#command-api/dependencies.ts';
import type { Config } from '#command-api/site/schemas.ts';
import type { Job } from '#projections/runner/job.ts';
import type { Reaction } from '#projections/runner/projector.ts';
import type { MailerParts } from '#workers/outbox/delivery.ts';
import type { Settings } from '../settings/settings.ts';

/** What a feature is wired from. */
export interface Parts extends Services {
  pool: pg.Pool;
  settings: Settings;
  /** The origin that people reach the server at. */
  publicUrl: string;
  logger: Logger;
}

/** What a feature adds to the running product. Its tables and views are listed in schema.ts. */
export interface Feature extends Routes, Partial<Pick<MailerParts, 'composers' | 'afterDelivery'>> {
  jobs?: Job[];
  reactions?: Reaction[];
  /** Its part of `GET /api/config`. */
  config?: Partial<Config>;
}

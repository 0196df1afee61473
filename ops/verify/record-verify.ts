import type { Instant } from '#domain/calendar/dates.ts';
import { forgetDisputes } from '#projections/runner/stream-ends/disputed-ends.ts';
import { recordDamagedFiles, recordVerification } from '#workers/history/last-verification.ts';
import { errorCode } from '../error-code.js';
import type { Log } from './open-log.ts';
import { type Verified, type VerifyOptions, verifyLog } from './verify-log.ts';

// Postgres's codes for a user or a server that may only read, and for the tables of an earlier release.
const CANNOT_RECORD = ['42501', '25006', '42P01', '42703'];

/** Verifies the log, and stores the result for the health check if this connection may write. */
export async function verifyAndRecord(
  log: Log,
  checked_at: Instant,
  options: VerifyOptions,
): Promise<Verified & { faults: number; isRecorded: boolean }> {
  const { db } = log;
  let faults = 0;
  function onFault(line: string): void {
    faults++;
    options.onFault(line);
  }
  const verified = await verifyLog(log, { ...options, onFault }).catch((error: unknown) =>
    recordDamagedFiles(db, checked_at, error),
  );
  try {
    if (faults === 0) await forgetDisputes(db, verified.disputed);
    await recordVerification(db, { checked_at, faults });
    return { ...verified, faults, isRecorded: true };
  } catch (error) {
    if (!CANNOT_RECORD.includes(String(errorCode(error)))) throw error;
    return { ...verified, faults, isRecorded: false };
  }
}

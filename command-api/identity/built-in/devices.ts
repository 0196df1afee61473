import type { Database } from '#projections/database.ts';
import { forgetDevice, isKnownDevice, noteSignIn, rememberDevice } from '#workers/identity/known-devices.ts';
import { endSession } from '#workers/identity/revocation.ts';
import { findSession, liveSessionsOf, type Session } from '#workers/identity/sessions.ts';
import type { UserRow } from '#workers/identity/tables.ts';
import { consumeIfAllowed } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import { CognitoError } from './cognito-error.ts';
import { newDeviceMailsTo } from './identity-limits.ts';
import { notify } from './notify.ts';

/** Mails the owner if the device is new. Past the limit on such mail, the device stays new for its next sign-in. */
export async function admitDevice(call: Call, tx: Database, { id, email }: UserRow): Promise<void> {
  const { device, now } = call;
  const isFirst = await noteSignIn(tx, id);
  if (!isFirst && !(await isKnownDevice(tx, id, device.mark))) {
    if (!(await consumeIfAllowed(tx, [newDeviceMailsTo(email, device)], now))) return;
    await notify(call, tx, email, 'new-device');
  }
  await rememberDevice(tx, id, device.mark, now);
}

const inSeconds = (time: Date): number => time.getTime() / 1000;

/** Each live session is a device, newest first. Its key is the `origin_jti` of its tokens. */
export async function listDevices(call: Call, user: UserRow, limit: number, offset: number): Promise<object> {
  const sessions = await liveSessionsOf(call.db, user.id, call.now, { limit: limit + 1, offset });
  return {
    Devices: sessions.slice(0, limit).map(({ id, device_name, network, started_at, active_at }) => ({
      DeviceKey: id,
      DeviceAttributes: Object.entries({ device_name, last_ip_used: network }).flatMap(([Name, Value]) =>
        Value ? [{ Name, Value }] : [],
      ),
      DeviceCreateDate: inSeconds(started_at),
      DeviceLastModifiedDate: inSeconds(active_at ?? started_at),
      DeviceLastAuthenticatedDate: inSeconds(active_at ?? started_at),
    })),
    ...(sessions.length > limit && { PaginationToken: String(offset + limit) }),
  };
}

/** Ends the device's session. Its next sign-in counts as new. */
export async function endDevice({ db }: Call, caller: Session, sessionId: string): Promise<void> {
  const session = await findSession(db, 'id', sessionId);
  if (session?.id !== caller.id)
    throw new CognitoError('ResourceNotFoundException', 'That device is not logged in.');
  if (session.device_mark) await forgetDevice(db, caller.id, session.device_mark);
  await endSession(db, caller.email, sessionId);
}

import { createHmac } from 'node:crypto';
import { callIdentity } from './served.ts';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

/** The code that a phone shows `steps` half minutes after `at`. It follows RFC 6238 without the server's library. */
export function appCode(secret, { at = Date.now(), steps = 0 } = {}) {
  const bits = [...secret].map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, '0')).join('');
  const key = Buffer.from(bits.match(/.{8}/g).map((byte) => Number.parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(new Date(at).getTime() / 30_000) + steps));
  const mac = createHmac('sha1', key).update(counter).digest();
  return String((mac.readUInt32BE(mac[19] & 15) & 0x7fffffff) % 1_000_000).padStart(6, '0');
}

/** Switches on a second factor by Cognito's three operations, and returns its key. */
export async function enrol(endpoint, { AccessToken }, at = Date.now()) {
  const call = (operation, body) => callIdentity(endpoint, operation, { AccessToken, ...body });
  const { SecretCode } = await call('AssociateSoftwareToken');
  await call('VerifySoftwareToken', { UserCode: appCode(SecretCode, { at }) });
  await call('SetUserMFAPreference', { SoftwareTokenMfaSettings: { Enabled: true, PreferredMfa: true } });
  return SecretCode;
}

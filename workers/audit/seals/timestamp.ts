// RFC 3161. The library is large, so import this file only when there is a stamp to ask for or to read.
import { randomBytes } from 'node:crypto';
import { Integer } from 'asn1js';
import {
  id_eContentType_TSTInfo,
  MessageImprint,
  SignedData,
  TimeStampReq,
  TimeStampResp,
  TSTInfo,
} from 'pkijs';
import type { Instant } from '#domain/calendar/dates.ts';

const TIMEOUT_MS = 10_000;
const COMMON_NAME = '2.5.4.3';

export interface Stamp {
  at: Instant;
  /** The name in the certificate that the stamp carries. Whether to trust that certificate is not decided here. */
  authority: string;
}

/** Throws unless the response stamps exactly these bytes, and is signed by the certificate that it carries. */
async function open(
  response: Uint8Array<ArrayBuffer>,
  bytes: Buffer,
): Promise<Stamp & { nonce?: Integer | undefined }> {
  const { status, timeStampToken } = TimeStampResp.fromBER(response);
  if (!timeStampToken) throw new Error(`The authority refused, with status ${status.status}.`);
  const signed = new SignedData({ schema: timeStampToken.content });
  const data = new Uint8Array(bytes).buffer;
  const { signatureVerified, signerCertificate } = await signed.verify({
    signer: 0,
    data,
    extendedMode: true,
  });
  const { eContent, eContentType } = signed.encapContentInfo;
  if (!signatureVerified || !eContent || eContentType !== id_eContentType_TSTInfo)
    throw new Error("The authority's signature does not match.");
  const { genTime, nonce } = TSTInfo.fromBER(eContent.getValue());
  const name = signerCertificate?.subject.typesAndValues.find(({ type }) => type === COMMON_NAME);
  return { at: genTime.toISOString(), authority: name?.value.getValue() ?? 'an unnamed authority', nonce };
}

/** Gives the authority's whole response in base64, as `openssl ts -verify` takes it. It sends only a hash. */
export async function requestStamp(url: string, bytes: Buffer): Promise<string> {
  const nonce = Integer.fromBigInt(randomBytes(8).readBigUInt64BE());
  const messageImprint = await MessageImprint.create('SHA-256', new Uint8Array(bytes));
  const request = new TimeStampReq({ version: 1, messageImprint, nonce, certReq: true });
  const reply = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/timestamp-query' },
    body: request.toSchema().toBER(),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!reply.ok) throw new Error(`The authority answered ${reply.status}.`);
  const response = new Uint8Array(await reply.arrayBuffer());
  if ((await open(response, bytes)).nonce?.toBigInt() !== nonce.toBigInt())
    throw new Error('The authority answered another request.');
  return Buffer.from(response).toString('base64');
}

/** Undefined if the stamp is malformed, or is not for these bytes. */
export function readStamp(timestamp: string, bytes: Buffer): Promise<Stamp | undefined> {
  return open(new Uint8Array(Buffer.from(timestamp, 'base64')), bytes).then(
    ({ at, authority }) => ({ at, authority }),
    () => undefined,
  );
}

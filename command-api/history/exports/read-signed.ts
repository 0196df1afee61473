import { createPublicKey, verify } from 'node:crypto';
import type { z } from 'zod';
import { signedBytes } from '#workers/history/signed-file.ts';
import { toSigner } from '#workers/history/signing-key.ts';
import { decodeText } from '../../http/decode-text.ts';
import type { Signer } from './schemas.ts';

/** What to throw for a file that cannot be used. The API and the command line each have their own. */
export type FileError = new (message: string) => Error;

interface Signed {
  signer: Signer;
  signature: string;
}

interface Kind<File> {
  format: string;
  version: number;
  schema: z.ZodType<File>;
}

function parse(text: string, format: string): Record<string, unknown> | undefined {
  try {
    const json = JSON.parse(text);
    return json?.format === format ? json : undefined;
  } catch {
    return undefined;
  }
}

/** Counts object keys: outside strings, JSON has exactly one colon per key. */
function countNames(json: string): number {
  let [names, inString] = [0, false];
  for (let at = 0; at < json.length; at++) {
    if (json[at] === '\\') at++;
    else if (json[at] === '"') inString = !inString;
    else if (json[at] === ':' && !inString) names++;
  }
  return names;
}

function isSigned(text: string, json: Record<string, unknown>, file: Signed): boolean {
  try {
    // Reject duplicate keys: a parser keeps the last value, while a person would read the first.
    if (countNames(text) !== countNames(JSON.stringify(json))) return false;
    const key = createPublicKey({
      key: Buffer.from(file.signer.public_key, 'base64'),
      format: 'der',
      type: 'spki',
    });
    const { signature: _, ...unsigned } = json;
    return (
      key.asymmetricKeyType === 'ed25519' &&
      toSigner(key).fingerprint === file.signer.fingerprint &&
      /^[0-9a-f]{128}$/.test(file.signature) &&
      verify(null, signedBytes(unsigned), key, Buffer.from(file.signature, 'hex'))
    );
  } catch {
    // The key is malformed, or a value has no canonical form.
    return false;
  }
}

/** Parses a signed JSON file, and says whether its signature is valid. Undefined for a file of another kind. */
export function readSigned<File extends Signed>(
  name: string,
  bytes: Buffer,
  { format, version, schema }: Kind<File>,
  Unusable: FileError,
): (File & { isSigned: boolean }) | undefined {
  const text = decodeText(bytes);
  const json = parse(text, format);
  if (!json) return undefined;
  if (json.format_version !== version)
    throw new Unusable(`${name} was changed, or made by a newer release: its format_version is unknown.`);
  const parsed = schema.safeParse(json);
  if (!parsed.success) {
    const place = parsed.error.issues[0]?.path.join('.');
    throw new Unusable(`${name} was changed after it was exported: ${place} is missing or malformed.`);
  }
  return { ...parsed.data, isSigned: isSigned(text, json, parsed.data) };
}

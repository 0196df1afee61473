import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { errorCode } from '../error-code.js';
import { SetupError } from '../setup-error.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The real environment over the `.env` file in the working folder. */
export function loadEnvironment(folder = process.cwd(), real: Environment = process.env): Environment {
  return { ...parse(readEnvFile(join(folder, '.env'))), ...real };
}

function readEnvFile(path: string): string {
  try {
    return decode(readFileSync(path));
  } catch (error) {
    // A folder named .env is usually a Python environment.
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'EISDIR') return '';
    throw new SetupError(`Cannot read ${path} (${errorCode(error)}). Check its owner and permissions.`);
  }
}

/** Windows PowerShell saves UTF-16, and Notepad may put a byte-order mark before UTF-8. */
function decode(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString('hex');
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[mark] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

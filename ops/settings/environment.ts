import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { decodeText } from '#command-api/http/decode-text.ts';
import { errorCode } from '../error-code.js';
import { SetupError } from '../setup-error.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The process's environment, with defaults from the `.env` file in the working folder. */
export function loadEnvironment(folder = process.cwd(), real: Environment = process.env): Environment {
  return { ...parse(readEnvFile(join(folder, '.env'))), ...real };
}

function readEnvFile(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    // A folder named .env is usually a Python environment.
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'EISDIR') return '';
    throw new SetupError(`Cannot read ${path} (${errorCode(error)}). Check its owner and permissions.`);
  }
}

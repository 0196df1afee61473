import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const RELEASES_FOLDER = resolve(import.meta.dirname, '..');

export const RELEASES = readdirSync(RELEASES_FOLDER).filter((name) => /^\d+\.\d+\.\d+/.test(name));

export const fileOf = (release, name) => join(RELEASES_FOLDER, release, name);

export const jsonOf = (release, name) => JSON.parse(readFileSync(fileOf(release, name), 'utf8'));

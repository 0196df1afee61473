import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const domain = resolve(import.meta.dirname, '../../../../domain');

/** Types are gone at run time, so the names are read from the source. */
export function declaredEvents() {
  return readdirSync(domain, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => [...readFileSync(join(domain, name), 'utf8').matchAll(/DomainEvent<\s*'(\w+)'/g)])
    .map(([, type]) => type);
}

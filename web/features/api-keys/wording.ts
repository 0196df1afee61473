import type { KeyScope } from '#domain/api-key.ts';

export const SCOPE_LABELS: Record<KeyScope, string> = { read: 'Read only', write: 'Read and write' };

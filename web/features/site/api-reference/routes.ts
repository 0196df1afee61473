import type { OpenApi, Operation } from './document.ts';

export interface Route extends Operation {
  /** For a link to it: `patch-contract-step`. */
  id: string;
  method: string;
  path: string;
  tag: string;
}

export function routesOf({ paths }: OpenApi): Route[] {
  return Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({
      ...operation,
      id: [method, ...(path.match(/\w+/g) ?? []).slice(1)].join('-'),
      method: method.toUpperCase(),
      path,
      tag: operation.tags?.[0] ?? 'Other',
    })),
  );
}

/** Every word must be in the route's address, tag or prose. */
export function matches({ method, path, tag, summary, description }: Route, filter: string): boolean {
  const text = [method, path, tag, summary, description].join(' ').toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function byTag(routes: readonly Route[]): [string, Route[]][] {
  const tags = [...new Set(routes.map(({ tag }) => tag))].sort((one, other) => one.localeCompare(other));
  return tags.map((tag) => [tag, routes.filter((route) => route.tag === tag)]);
}

/** Who may call a route, as a badge and as a sentence. */
export function accessOf({ security }: Operation): { label: string; sentence: string } {
  if (security.length === 0) return { label: 'Public', sentence: 'It needs no token and no key.' };
  const scope = security.find((each) => each.personalKey)?.personalKey?.[0];
  if (!scope) return { label: 'Login only', sentence: "It needs a person's id token. No key can call it." };
  const keys = scope === 'read' ? 'read or write key' : 'write key';
  const whose = security.some((each) => each.brokerageKey)
    ? `a ${keys}, personal or a brokerage's`
    : `a personal ${keys}`;
  return {
    label: scope === 'read' ? 'Read key' : 'Write key',
    sentence: `It takes an id token, or ${whose}.`,
  };
}

import type { FetchArgs } from '@reduxjs/toolkit/query';
import { useRef } from 'react';

/** A write, and the key under which the server carries it out at most once. */
export interface Keyed<Body> {
  body: Body;
  key: string;
}

/** A random UUID. `crypto.randomUUID` is missing on plain HTTP, which an office's own network may use. */
export function newId(): string {
  const digits = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, (_, index) =>
    ((digits[index] ?? 0) % 16).toString(16),
  );
}

/** Sending the same body again keeps its key, so a retry after a lost answer cannot apply it twice. */
export function useIdempotency(): <Body>(body: Body) => Keyed<Body> {
  const last = useRef({ json: '', key: '' });
  return (body) => {
    const json = JSON.stringify(body);
    if (json !== last.current.json) last.current = { json, key: newId() };
    return { body, key: last.current.key };
  };
}

export function write(method: 'POST' | 'PATCH' | 'PUT', url: string): (keyed: Keyed<unknown>) => FetchArgs {
  return ({ body, key }) => ({ url, method, body, headers: { 'idempotency-key': key } });
}

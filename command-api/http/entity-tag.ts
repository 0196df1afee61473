import { hash } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** An ETag for a body, from the body itself or from all that it is made of. */
export const entityTag = (source: string): string => `"${hash('sha256', source, 'base64url')}"`;

/** Whether the client holds this version already. A proxy that compresses marks a tag as weak, with `W/`. */
export function holds({ headers }: FastifyRequest, tag: string): boolean {
  const held = headers['if-none-match']?.split(',') ?? [];
  return held.some((each) => [tag, `W/${tag}`, '*'].includes(each.trim()));
}

/** Lets the client keep the body, but no shared cache, and makes it ask again before each use. */
export function tagged(reply: FastifyReply, tag: string): FastifyReply {
  return reply.header('etag', tag).header('cache-control', 'private, no-cache');
}

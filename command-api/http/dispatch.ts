import type { FastifyRequest } from 'fastify';
import type { DomainEvent } from '#domain/aggregate.ts';
import { refuseField } from '#domain/decision.ts';
import { keyedCommandId } from '#event-store/command-id.ts';
import type { Command, Executed, Repository } from '#event-store/repository.ts';
import type { ViewProgress } from '#projections/runner/view-progress.ts';
import { RequestRefused, unlessRefused } from '#workers/errors.ts';
import { actorOf } from './actor.ts';

const MAX_KEY_LENGTH = 255;
export const VIEW_WAIT_MS = 2000;

export function idempotencyKeyOf(request: FastifyRequest): string | undefined {
  const key = request.headers['idempotency-key']?.toString();
  if (key && key.length > MAX_KEY_LENGTH) {
    throw new RequestRefused(
      refuseField('Idempotency-Key', `Idempotency-Key can have at most ${MAX_KEY_LENGTH} characters`),
    );
  }
  return key || undefined;
}

/** Undefined if the request has no idempotency key. */
export function commandIdOf(request: FastifyRequest): string | undefined {
  const key = idempotencyKeyOf(request);
  return (
    key && keyedCommandId(request.caller.email, key, [request.method, request.url, request.body ?? null])
  );
}

interface Target<State, Event extends DomainEvent> {
  repository: Repository<State, Event>;
  id: string;
  views: ViewProgress;
}

/**
 * Runs a command as the caller, once per idempotency key, and returns when the views show it. If the views
 * are slow it returns anyway, since the events are already stored.
 */
export async function dispatch<State, Event extends DomainEvent>(
  request: FastifyRequest,
  { repository, id, views }: Target<State, Event>,
  command: Omit<Command<State, Event>, 'actor' | 'id'>,
): Promise<Executed<State>> {
  const executed = unlessRefused(
    await repository.execute(id, { ...command, actor: actorOf(request.caller), id: commandIdOf(request) }),
  );
  await views.reach(executed.position, VIEW_WAIT_MS);
  return executed;
}

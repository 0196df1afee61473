import type { FastifyError, FastifyReply, FastifyRequest, FastifySchemaValidationError } from 'fastify';
import type { Refusal } from '#domain/decision.ts';
import { LISTS_REBUILDING } from '#domain/rebuilding.ts';
import { AppendTooLarge, StoreUnavailable } from '#event-store/event-store.ts';
import { DAMAGED_FILES, hasDamagedFiles, isOutage } from '#event-store/postgres/outage.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import { isViewAway } from '#projections/runner/upgrade/away.ts';
import { PublicError, RequestRefused } from '#workers/errors.ts';
import type { ErrorReply } from './schemas.ts';

const STATUS_OF: Record<Refusal['reason'], number> = {
  invalid: 400,
  unpaid: 402,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-many': 429,
};

const NOT_JSON = 'The request body must be JSON, sent as application/json.';

const FASTIFY_ERRORS: Record<string, [number, string]> = {
  FST_ERR_CTP_BODY_TOO_LARGE: [413, 'The request is too large.'],
  FST_ERR_CTP_INVALID_MEDIA_TYPE: [400, NOT_JSON],
  FST_ERR_CTP_INVALID_JSON_BODY: [400, NOT_JSON],
  FST_ERR_CTP_EMPTY_JSON_BODY: [400, NOT_JSON],
};

const REBUILDING: ErrorReply = { error: LISTS_REBUILDING, code: 'rebuilding' };
const REBUILDING_RETRY_SECONDS = 5;

function invalidInput(issues: FastifySchemaValidationError[]): ErrorReply {
  const fields = new Map<string, string>();
  for (const { instancePath, message = 'Invalid value' } of issues) {
    const field = instancePath.slice(1).replaceAll('/', '.');
    if (field && !fields.has(field)) fields.set(field, message);
  }
  const [first] = fields.values();
  return first
    ? { error: first, fields: Object.fromEntries(fields) }
    : { error: 'The request body must be a JSON object.' };
}

function answerTo(error: FastifyError): [number, ErrorReply] {
  if (error instanceof RequestRefused) {
    const { reason, message, ...details } = error.refusal;
    return [STATUS_OF[reason], { error: message, ...details }];
  }
  if (error.validation) return [400, invalidInput(error.validation)];
  if (error instanceof AppendTooLarge) return [413, { error: error.message }];
  if (error instanceof PublicError) return [error.status, { error: error.message }];
  if (error instanceof UnreadableStream) return [500, { error: error.message }];
  if (isViewAway(error)) return [503, REBUILDING];
  if (hasDamagedFiles(error)) return [500, { error: DAMAGED_FILES }];
  if (error instanceof StoreUnavailable || isOutage(error)) {
    return [503, { error: 'The service is not available just now. Please try again in a moment.' }];
  }
  const [status = 500, message] = FASTIFY_ERRORS[error.code] ?? [error.statusCode, error.message];
  if (status >= 400 && status < 500) return [status, { error: message }];
  return [500, { error: 'Something went wrong on our side. Please try again.' }];
}

/** Every failure becomes `{error, fields?}`. An unexpected error's details are logged, never sent. */
export function describeError(error: FastifyError, request: FastifyRequest): [number, ErrorReply] {
  const [status, body] = answerTo(error);
  if (status >= 500 && body !== REBUILDING)
    request.log[status === 500 ? 'error' : 'warn']({ err: error }, 'request failed');
  return [status, body];
}

export function replyWithError(
  error: FastifyError,
  request: FastifyRequest,
  reply: FastifyReply,
): FastifyReply {
  const [status, body] = describeError(error, request);
  const seconds = error instanceof PublicError ? error.retryAfterSeconds : undefined;
  if (seconds !== undefined || status === 503)
    reply.header('retry-after', seconds ?? (body === REBUILDING ? REBUILDING_RETRY_SECONDS : 1));
  return reply.code(status).type('application/json').send(body);
}

import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import { isOutage } from '#event-store/postgres/outage.ts';
import { LimitReached } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import { CognitoError } from './cognito-error.ts';
import { operations } from './operations.ts';

const CONTENT_TYPE = 'application/x-amz-json-1.1';
const TARGET = /^AWSCognitoIdentityProviderService\.(\w+)$/;
const MAX_BODY_BYTES = 16_384;

function answer(reply: FastifyReply, status: number, body: unknown): FastifyReply {
  return reply.code(status).type(CONTENT_TYPE).header('cache-control', 'no-store').send(JSON.stringify(body));
}

function answerError(error: FastifyError, reply: FastifyReply, logger: Logger): FastifyReply {
  const refuse = (status: number, __type: string, message: string): FastifyReply =>
    answer(reply, status, { __type, message });
  if (error instanceof CognitoError) return refuse(400, error.name, error.message);
  if (error instanceof LimitReached) {
    reply.header('retry-after', error.retryAfterSeconds);
    return refuse(429, 'TooManyRequestsException', error.message);
  }
  if (error.statusCode && error.statusCode < 500) {
    return refuse(error.statusCode, 'InvalidParameterException', 'The body must be JSON of at most 16 kB.');
  }
  // Not the whole error: the `detail` of a database error can quote a row.
  logger.error({ code: error.code, stack: error.stack }, 'an identity request failed');
  return isOutage(error)
    ? refuse(503, 'InternalErrorException', 'The service is unavailable. Please try again shortly.')
    : refuse(500, 'InternalErrorException', 'Something went wrong. Please try again.');
}

/** Serves Cognito's JSON protocol, in a scope of its own because its errors differ from the API's. */
export function registerIdentityRoutes(
  app: FastifyInstance,
  callOf: (request: FastifyRequest, reply: FastifyReply) => Call,
  logger: Logger,
): void {
  // Each operation has its own limits, and a successful sign-in counts toward none of them.
  const options = {
    bodyLimit: MAX_BODY_BYTES,
    config: { rateLimit: false as const },
  };

  async function endpoint(scope: FastifyInstance): Promise<void> {
    scope.addContentTypeParser(
      CONTENT_TYPE,
      { parseAs: 'string' },
      scope.getDefaultJsonParser('error', 'error'),
    );
    scope.setErrorHandler<FastifyError>((error, _request, reply) => answerError(error, reply, logger));
    scope.post('/', options, async (request, reply) => {
      const name = TARGET.exec(String(request.headers['x-amz-target']))?.[1] ?? '';
      const operation = Object.hasOwn(operations, name) ? operations[name] : undefined;
      if (!operation)
        throw new CognitoError('UnknownOperationException', 'X-Amz-Target names no known operation.');
      return answer(reply, 200, (await operation(callOf(request, reply), request.body)) ?? {});
    });
  }

  app.register(endpoint, { prefix: '/identity' });
}

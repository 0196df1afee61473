import type { Api } from './api.ts';

/** Gives a scope's routes their body as a Buffer, whatever type the client calls it. */
export function takeFiles(scope: Api, tooLarge: () => Error): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  scope.setErrorHandler((error: { code?: string }) => {
    throw error.code === 'FST_ERR_CTP_BODY_TOO_LARGE' ? tooLarge() : error;
  });
}

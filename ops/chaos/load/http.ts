export interface Request {
  method: 'GET' | 'POST' | 'PATCH';
  /** Under /api. */
  path: string;
  /** A buffer is sent as a file, and anything else as JSON. */
  body?: object;
  key?: string | undefined;
  /** Sent as If-None-Match. */
  unlessTag?: string | undefined;
}

export interface Reply {
  /** 0 when no whole reply came. */
  status: number;
  body: Buffer;
  tag?: string | undefined;
}

/** Longer than the product takes to give up on a store. */
const PATIENCE_MS = 30_000;

export async function send(
  url: string,
  token: string,
  { method, path, body, key, unlessTag }: Request,
): Promise<Reply> {
  const isFile = Buffer.isBuffer(body);
  try {
    const response = await fetch(`${url}/api${path}`, {
      method,
      headers: {
        authorization: token,
        ...(body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
        ...(unlessTag && { 'if-none-match': unlessTag }),
        ...(key && { 'idempotency-key': key }),
      },
      body: isFile ? body : body ? JSON.stringify(body) : null,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return {
      tag: response.headers.get('etag') ?? undefined,
      status: response.status,
      body: Buffer.from(await response.arrayBuffer()),
    };
  } catch {
    return { status: 0, body: Buffer.alloc(0) };
  }
}

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

export const jsonOf = ({ body }: Reply): unknown => JSON.parse(body.toString());

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';

const CONFIG = `
[tsa]
default_tsa = sample
[sample]
serial = serial
signer_cert = tsa.pem
signer_key = tsa.key
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
`;

/** `openssl ts` behind HTTP on loopback. Set `answer` to make it misbehave: it gets the honest reply. */
export async function startAuthority(folder, key = ['-newkey', 'rsa:2048']) {
  const openssl = (...args) => execFileSync('openssl', args, { cwd: folder, stdio: 'pipe' });
  writeFileSync(join(folder, 'tsa.cnf'), CONFIG);
  writeFileSync(join(folder, 'serial'), '01\n');
  const subject = ['-subj', '/CN=Made-up Authority', '-addext', 'extendedKeyUsage=critical,timeStamping'];
  openssl('req', '-x509', ...key, '-nodes', '-keyout', 'tsa.key', '-out', 'tsa.pem', ...subject);

  const server = createServer(async (request, response) => {
    writeFileSync(join(folder, 'query.tsq'), await buffer(request));
    authority.answer(response, openssl('ts', '-reply', '-config', 'tsa.cnf', '-queryfile', 'query.tsq'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const honestly = (response, reply) => response.end(reply);
  const authority = {
    url: `http://127.0.0.1:${server.address().port}/`,
    certificate: join(folder, 'tsa.pem'),
    answer: honestly,
    honestly,
    stop: () => server.close(),
  };
  return authority;
}

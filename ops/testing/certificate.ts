import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './temporary-folder.ts';

/** A self-signed certificate for `localhost` and its key, which last as long as the current test. */
export function makeCertificate() {
  const folder = temporaryFolder();
  const [keyFile, certFile] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request =
    'req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost';
  const files = ['-keyout', keyFile, '-out', certFile];
  execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=DNS:localhost', ...files], {
    stdio: 'pipe',
  });
  return { key: readFileSync(keyFile), cert: readFileSync(certFile), certFile };
}

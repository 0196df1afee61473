// The real launcher, npm and Vite, on a miniature project whose one package is a local folder.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { checkout } from './steps.js';

const main = `
const [command, ...rest] = process.argv.slice(2);
if (command === 'serve') {
  process.on('SIGINT', () => process.exit(42));
  setInterval(() => {}, 1000);
}
if (command === 'fail') process.exitCode = 7;
console.log(JSON.stringify([command, ...rest]));
`;

// The outer npm's variables would point the inner one at the real checkout.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)));

function execute(cwd, program, args, moreEnv = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { cwd, env: { ...env, ...moreEnv } }, (error, stdout, stderr) =>
      resolve({ exitCode: error?.code ?? 0, stdout, stderr }),
    );
  });
}

async function freshClone() {
  const root = temporaryFolder();
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const path of ['.gitignore', 'ops/launcher', 'ops/build', 'ops/processes', 'ops/error-code.js']) {
    cpSync(join(checkout, path), join(root, path), { recursive: true });
  }
  const { name, version, type, bin, files, scripts } = JSON.parse(
    readFileSync(join(checkout, 'package.json')),
  );
  const devDependencies = { vite: 'file:vite' };
  write('package.json', JSON.stringify({ name, version, type, bin, files, scripts, devDependencies }));
  const vite = pathToFileURL(join(checkout, 'node_modules/vite'));
  write('vite/package.json', JSON.stringify({ name: 'vite', version, type, exports: './index.js' }));
  write('vite/index.js', `export * from '${vite}/dist/node/index.js';`);
  write('vite/bin/vite.js', `import '${vite}/bin/vite.js';`);
  write('ops/cli/main.ts', main);
  write('workers/reading/child/main.ts', 'console.log(1);');
  write('ops/threads/main.ts', 'export default () => 2;');
  write('web/index.html', '<title>Sample</title>');
  write(
    'web/vite.config.ts',
    "export default { root: 'web', build: { outDir: '../dist/web', emptyOutDir: true } };",
  );
  await execute(root, 'npm', ['install', '--package-lock-only', '--offline', '--ignore-scripts']);
  const cli = (args, moreEnv) => execute(root, 'npm', ['run', '-s', 'cli', '--', ...args], moreEnv);
  return { root, write, cli };
}

const steps = ({ stderr }) => stderr.match(/^(Installing the packages|Building .*)/gm) ?? [];
const everything = [
  'Installing the packages',
  'Building the server',
  'Building the reader',
  'Building the threads',
  'Building the web app',
];

test('installs and builds what is missing or stale, and nothing else', async () => {
  const { root, write, cli } = await freshClone();
  const first = await cli(['echo', 'two words'], { NODE_ENV: 'production' });
  expect(steps(first)).toEqual(everything);
  expect(first.stdout).toBe('["echo","two words"]\n');

  write('ops/cli/main.test.ts', '// Tests are not built.');
  expect(await cli(['fail'])).toMatchObject({ exitCode: 7, stderr: '' });

  write('ops/cli/main.ts', "console.log('changed');");
  const changed = await cli([]);
  expect([steps(changed), changed.stdout]).toEqual([
    ['Building the server', 'Building the threads'],
    'changed\n',
  ]);

  rmSync(join(root, 'dist/web'), { recursive: true });
  rmSync(join(root, 'node_modules/vite'));
  expect(steps(await cli([]))).toEqual(['Installing the packages', 'Building the web app']);
});

test('commands started together install and build once', async () => {
  const { cli } = await freshClone();
  const results = await Promise.all([cli(['one']), cli(['two'])]);
  expect(results.map(({ stdout }) => stdout)).toEqual(['["one"]\n', '["two"]\n']);
  expect(results.flatMap(steps).sort()).toEqual(everything.toSorted());
});

test('a failed build stops the command, rather than run the last good one', async () => {
  const { write, cli } = await freshClone();
  await cli(['echo']);
  write('ops/cli/main.ts', 'const = ;');
  const result = await cli(['echo']);
  expect(result).toMatchObject({ exitCode: 1, stdout: '' });
  expect(result.stderr).toMatch(/Could not build the server\. Vite gives the reason above\.\n$/);
});

test('a signal sent to npm alone reaches the server, whose exit code comes back', async () => {
  const { root } = await freshClone();
  const npm = spawn('npm', ['start', '-s'], {
    cwd: root,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  onTestFinished(() => void (npm.exitCode === null && process.kill(-npm.pid, 'SIGKILL')));
  await once(npm.stdout, 'data');
  npm.kill('SIGINT');
  expect((await once(npm, 'exit'))[0]).toBe(42);
});

test.each(['npm pack', 'a git URL'])('%s gives a working command from a fresh clone', async (way) => {
  const { root } = await freshClone();
  let source = `git+${pathToFileURL(root)}`;
  if (way === 'npm pack') {
    source = join(root, (await execute(root, 'npm', ['pack', '-s'])).stdout.trim());
  } else {
    await execute(root, 'git', ['init']);
    await execute(root, 'git', ['add', '.']);
    await execute(root, 'git', [
      '-c',
      'user.name=Sample',
      '-c',
      'user.email=sample@example.com',
      'commit',
      '-m',
      'Sample',
    ]);
  }
  const office = temporaryFolder();
  writeFileSync(join(office, 'package.json'), '{}');
  expect(await execute(office, 'npm', ['install', '--offline', source])).toMatchObject({ exitCode: 0 });
  const result = await execute(office, join(office, 'node_modules/.bin/closing-countdown'), ['echo']);
  expect(result.stdout).toBe('["echo"]\n');
  expect(readFileSync(join(office, 'node_modules/closing-countdown/dist/web/index.html'), 'utf8')).toContain(
    'Sample',
  );
});

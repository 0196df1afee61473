import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';

const root = resolve(import.meta.dirname, '../..');
const read = (path) => readFileSync(join(root, path), 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
const captured = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const pages = ['README.md', ...filesIn('docs', /\.md$/)];

test('the manual has at most 18 pages and 22,000 words', () => {
  expect(pages.length).toBeLessThanOrEqual(18);
  expect(pages.flatMap((page) => read(page).match(/\S+/g)).length).toBeLessThanOrEqual(22_000);
});

test('the event catalogue lists exactly the events that the domain has', () => {
  const declared = filesIn('domain', /\.ts$/).flatMap((path) =>
    captured(read(path), /DomainEvent<\s*'(\w+)'/g),
  );
  expect(captured(read('docs/events.md'), /^- `([A-Z]\w+)`: /gm).sort()).toEqual(declared.sort());
});

test('every file and folder of the source that a page names is there', () => {
  const missing = pages.flatMap((page) =>
    captured(read(page), /`((?:domain|event-store|projections|workers|command-api|web|ops)\/[a-z0-9/.-]*)`/g)
      .filter((path) => !existsSync(join(root, path)))
      .map((path) => `${page}: ${path}`),
  );
  expect(missing).toEqual([]);
});

test('every link between the pages leads to a file, and to a heading in it', () => {
  const anchorsOf = (path) =>
    captured(read(path), /^#+ (.*)$/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = ['CHANGELOG.md', ...pages].flatMap((page) =>
    captured(read(page), /\]\((?!https?:)([^)]+)\)/g).flatMap((link) => {
      const [file, anchor] = link.split('#');
      const target = file ? join(dirname(page), file) : page;
      return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

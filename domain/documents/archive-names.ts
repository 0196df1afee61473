import type { Document, DocumentVersion } from '../contracts/document.ts';

const MAX_NAME_LENGTH = 60;

/** A file name that is valid on Windows, macOS and Linux, with its extension kept. */
function portable(name: string): string {
  const letters = [...name.replace(/[<>:"/\\|?*\p{Cc}]/gu, '_').replace(/[. ]+$/, '')];
  return (
    letters.length > MAX_NAME_LENGTH
      ? [...letters.slice(0, MAX_NAME_LENGTH - 12), ...letters.slice(-12)]
      : letters
  ).join('');
}

/**
 * Every version that is not withdrawn, with its name in a zip: `003-v2-Inspection report.pdf`. `verify` looks
 * for these names in exports of any age, so they must not change.
 */
export function archiveNames(documents: readonly Document[]): { name: string; version: DocumentVersion }[] {
  return documents.flatMap(({ versions }, index) =>
    versions
      .filter(({ withdrawal }) => !withdrawal)
      .map((version) => ({
        name: `${String(index + 1).padStart(3, '0')}-v${version.number}-${portable(version.name)}`,
        version,
      })),
  );
}

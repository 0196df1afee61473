import type { MessagePreview } from '#command-api/messages/written/schemas.ts';
import type { Problem } from '#domain/messages/render.ts';

export type PreviewReader = MessagePreview['readers'][number];

export const calledOf = ({ name, email }: { name: string | null; email: string | null }): string =>
  name ?? email ?? 'Someone with no name';

/** What is wrong with one field, for any reader. Each is said once. */
export function problemsWith(preview: MessagePreview | undefined, wanted: Problem['field']): string[] {
  const all = preview ? [preview, ...preview.readers].flatMap(({ problems }) => problems) : [];
  return [...new Set(all.filter(({ field }) => field === wanted).map(({ message }) => message))];
}

/** What stops this reader's copy, whether it is mailed or copied. */
export const problemsFor = (preview: MessagePreview, reader: PreviewReader): string[] =>
  [...preview.problems, ...reader.problems].map(({ message }) => message);

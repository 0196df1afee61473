/** The fields among `keys` that `edit` sets to a value different from `base`'s. */
export function differing<Key extends string, Edit extends Partial<Record<Key, unknown>>>(
  keys: readonly Key[],
  edit: Edit,
  base: Partial<Record<Key, unknown>>,
): Partial<Pick<Edit, Key>> {
  const changes: Partial<Pick<Edit, Key>> = {};
  for (const key of keys) if (edit[key] !== undefined && edit[key] !== base[key]) changes[key] = edit[key];
  return changes;
}

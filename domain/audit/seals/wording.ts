import type { Finding, NamedContract } from './seal.ts';

export const FINDING_LABELS: Record<Finding['kind'], string> = {
  altered: 'Altered',
  'cut-short': 'Cut short',
  removed: 'Removed',
  backdated: 'Added with an earlier time',
  damaged: 'Damaged',
  chain: 'Broken chain of seals',
  key: 'Another signing key',
  timestamp: 'Timestamp',
};

/** `2027-0042, 4120 E Sample Rd` */
export function contractTitle({ contract_id, file_number, address }: NamedContract): string {
  return [file_number, address].filter(Boolean).join(', ') || `Contract ${contract_id}`;
}

export function describeFinding({ kind, contract, problem }: Finding): string {
  const place = contract ? `${contractTitle(contract)} (${contract.contract_id}). ` : '';
  return `${FINDING_LABELS[kind]}: ${place}${problem}`;
}

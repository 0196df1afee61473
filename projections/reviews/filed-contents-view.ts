import type { Contract } from '#domain/contracts/contract.ts';
import { currentVersionOf } from '#domain/contracts/document.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { View } from '../runner/view.ts';

type Row = Record<'contract_id' | 'sha256', string>;

/** The content of each current document on a filed contract. */
export const filedContentsView: View<Contract | null, Row> = {
  name: 'filed_contents',
  version: 1,
  schema: 'create table filed_contents (contract_id uuid, sha256 text, primary key (contract_id, sha256));',
  key: ['contract_id', 'sha256'],
  aggregate: contractAggregate,
  rowsOf(contract): Row[] {
    if (!contract?.filing) return [];
    const hashes = new Set(
      contract.documents.flatMap((document) => currentVersionOf(document)?.sha256 ?? []),
    );
    return [...hashes].map((sha256) => ({ contract_id: contract.id, sha256 }));
  },
};

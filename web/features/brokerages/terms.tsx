import type { ReactNode } from 'react';
import type { Unfiled } from '#command-api/brokerages/schemas.ts';
import { formatAddress } from '#domain/places/address.ts';
import { Day } from '#web/shared/ui/day.tsx';
import classes from './brokerage.module.css';

export function Terms(): ReactNode {
  return (
    <div className={classes.terms}>
      <h3>What brokers can see and do</h3>
      <ul>
        <li>Every contract that you add gets a file number.</li>
        <li>
          Brokers see all of a contract on file, even once deleted: people, prices, internal notes and
          history.
        </li>
        <li>They can review, reassign, release and restore it. They cannot edit or delete it.</li>
        <li>Once it is reviewed or closed, only they can withdraw the documents that it held.</li>
        <li>If you leave, it stays on file until a broker releases it.</li>
        <li>Contracts that are not on file, such as those you closed before joining, stay private.</li>
        <li>Brokers see whether you and your coordinators have a second factor.</li>
      </ul>
    </div>
  );
}

export const idsOf = (contracts: Unfiled): string[] => contracts.map(({ contract_id }) => contract_id);

export function UnfiledList({ contracts }: { contracts: Unfiled }): ReactNode {
  return (
    <ul className={classes.unfiled}>
      {contracts.map((contract) => (
        <li key={contract.contract_id}>
          {formatAddress(contract)}
          <span className={classes.remark}>
            Closing <Day date={contract.closing_date} />
          </span>
        </li>
      ))}
    </ul>
  );
}

import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { UnsettledContract } from '#command-api/tasks/schemas.ts';
import { tellUnsettled } from '#domain/contract/change-plan/unsettled.ts';
import { formatStreet } from '#domain/places/address.ts';
import { Panel } from '#web/ui/panel.tsx';
import { detailsPath, planPath } from '../contracts/paths.ts';
import { useWayBack } from '../contracts/use-way-back.ts';
import { count, settleLabel } from '../contracts/wording.ts';
import classes from './today.module.css';

/** A deadline with no date is in no other list, and may be the one that is due tomorrow. */
export function DatesNeededPanel({ contracts }: { contracts: readonly UnsettledContract[] }): ReactNode {
  const wayBack = useWayBack('Back to Today');
  if (contracts.length === 0) return null;
  return (
    <Panel title="Dates Needed" aside={count(contracts.length, 'contract')} flush>
      <ul className={classes.tasks}>
        {contracts.map((contract) => (
          <li key={contract.contract_id} className={classes.unsettled}>
            <div className={classes.what}>
              <strong>
                <Link to={detailsPath(contract)} state={wayBack}>
                  {formatStreet(contract)}
                </Link>
              </strong>
              {tellUnsettled(contract).map(({ lead, rest }) => (
                <p key={lead}>
                  {lead} {rest}
                </p>
              ))}
            </div>
            <Button
              className="no-print"
              component={Link}
              to={planPath(contract)}
              variant="default"
              size="xs"
              aria-label={`${settleLabel(contract)}: ${formatStreet(contract)}`}
            >
              {settleLabel(contract)}
            </Button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import type { FactorRule } from '#command-api/brokerages/schemas.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure } from '#web/shared/ui/states.tsx';
import classes from './brokerage.module.css';
import { CommandDialog } from './command-dialog.tsx';
import { useFactorRuleQuery } from './second-factor-api.ts';

export function FactorBadge({ email }: { email: string }): ReactNode {
  const { data } = useFactorRuleQuery();
  const member = data?.members.find((each) => each.email === email);
  if (!member) return null;
  if (member.second_factor) return <Badge tone="green">Second factor</Badge>;
  return <Badge tone={data?.required ? 'red' : 'grey'}>No second factor</Badge>;
}

function effectOfRequiring({ members, coordinators }: FactorRule): string {
  const lacking = [...members, ...coordinators].filter(({ second_factor }) => !second_factor).length;
  if (lacking === 0) return 'Everyone has one already. Newcomers must set one up before they can work.';
  return `${lacking === 1 ? '1 person has' : `${lacking} people have`} none yet. They get an e-mail, and cannot work or use their API keys until they set one up.`;
}

function Rule({ rule }: { rule: FactorRule }): ReactNode {
  const { email } = useLoggedIn();
  /** What the broker chose. It is kept, so that another broker's change cannot reverse the open question. */
  const [wanted, setWanted] = useState<boolean>();
  const { required, members, coordinators } = rule;
  const hasOwn = members.some((member) => member.email === email && member.second_factor);
  const lacking = coordinators.filter(({ second_factor }) => !second_factor).map((each) => each.email);
  return (
    <>
      <p>
        {required
          ? 'Members and their coordinators need an authenticator app to work here.'
          : 'Require an authenticator app of members and their coordinators, so that a stolen password cannot open your files.'}
      </p>
      {lacking.length > 0 && <p className={classes.remark}>Coordinators without one: {lacking.join(', ')}</p>}
      {hasOwn ? (
        <div className={classes.buttons}>
          <Button variant="default" onClick={() => setWanted(!required)}>
            {required ? 'Stop requiring it' : 'Require a second factor'}
          </Button>
        </div>
      ) : (
        <p>
          First{' '}
          <Link to="/second-factor" state={{ origin: '/brokerage/members' }}>
            set up your own
          </Link>
          .
        </p>
      )}
      {wanted !== undefined && (
        <CommandDialog
          title={wanted ? 'Require a second factor?' : 'Stop requiring a second factor?'}
          effect={wanted ? effectOfRequiring(rule) : 'Everyone keeps theirs, and may switch it off.'}
          button={wanted ? 'Require it' : 'Stop requiring'}
          route="PUT /brokerage/second-factor"
          body={{ required: wanted }}
          onClose={() => setWanted(undefined)}
        />
      )}
    </>
  );
}

export function SecondFactorRule(): ReactNode {
  const { data, error, refetch } = useFactorRuleQuery();
  if (error) return <LoadFailure message={failureOf(error).message} retry={refetch} />;
  if (!data) return null;
  return (
    <Panel
      title="Second Factor"
      aside={data.required ? <Badge tone="green">Required</Badge> : 'Not required'}
    >
      {data.available ? (
        <Rule rule={data} />
      ) : (
        <p>
          Each member can set one up under Account. This server signs people in through Cognito, which does
          not tell it who has one, so it cannot be required here.
        </p>
      )}
    </Panel>
  );
}

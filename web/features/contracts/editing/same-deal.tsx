import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ContractSummary } from '#command-api/contracts/schemas.ts';
import { formatDate } from '#domain/calendar/format.ts';
import { formatAddress } from '#domain/places/address.ts';
import { type Deal, keysOf } from '#domain/transfer/same-deal.ts';
import { api } from '#web/shared/api/api.ts';
import { type Failure, failureOf, isRebuilding } from '#web/shared/api/failure.ts';
import { detailsPath } from '#web/shared/contract/paths.ts';
import { Dialog } from '#web/shared/ui/dialog.tsx';

// A mutation although it only reads: as part of saving, it must not be cached or wait for a login.
const { useAcceptedOnMutation } = api.injectEndpoints({
  endpoints: (build) => ({
    acceptedOn: build.mutation<{ Items: ContractSummary[] }, { email: string; accepted_on: string }>({
      query: (params) => ({ url: '/contracts', params: { ...params, limit: 1000 } }),
    }),
  }),
});

interface Question {
  /** Undefined if they cannot be looked for. */
  twins: ContractSummary[] | undefined;
  answer(addsAnother: boolean): void;
}

function UncheckedDialog({ answer }: Pick<Question, 'answer'>): ReactNode {
  return (
    <Dialog
      title="Is this contract new?"
      onClose={() => answer(false)}
      dismiss="Back to editing"
      buttons={<Button onClick={() => answer(true)}>Add it</Button>}
    >
      <p>
        The lists are being rebuilt after an upgrade, so we cannot check whether it has been added already.
      </p>
    </Dialog>
  );
}

function SameDealDialog({ twins, answer }: Question): ReactNode {
  if (!twins) return <UncheckedDialog answer={answer} />;
  return (
    <Dialog
      title="This contract is already here"
      onClose={() => answer(false)}
      dismiss="Back to editing"
      buttons={
        <Button variant="default" onClick={() => answer(true)}>
          Add it anyway
        </Button>
      }
    >
      {twins.map((twin) => (
        <p key={twin.contract_id}>
          {/* Opens in a new tab, so that the form keeps what was typed. */}
          <a href={detailsPath(twin)} target="_blank" rel="noreferrer">
            {formatAddress(twin)}
          </a>{' '}
          was accepted on {formatDate(twin.contract_acceptance_date)}, with closing on{' '}
          {formatDate(twin.closing_date)}. It is {twin.contract_status.toLowerCase()}.
        </p>
      ))}
      <p>A second one would send its own reminders, and count twice in reports.</p>
    </Dialog>
  );
}

export interface SameDealCheck {
  /** Resolves to true if the agent has no such contract yet, or the user wants a second one. */
  confirm(deal: Deal): Promise<boolean>;
  failure: Failure | undefined;
  dialog: ReactNode;
}

/** Checks for a duplicate contract. It ignores `ownId`, the form's own, which an earlier attempt may have stored. */
export function useSameDealCheck(agentEmail: string, ownId: string): SameDealCheck {
  const [listAcceptedOn, { error }] = useAcceptedOnMutation();
  const [question, setQuestion] = useState<Question>();
  const [known, setKnown] = useState([ownId]);

  async function ask(twins: Question['twins']): Promise<boolean> {
    const adds = await new Promise<boolean>((answer) => setQuestion({ twins, answer }));
    setQuestion(undefined);
    return adds;
  }

  async function confirm(deal: Deal): Promise<boolean> {
    const { data, error: refusal } = await listAcceptedOn({
      email: agentEmail,
      accepted_on: deal.contract_acceptance_date,
    });
    if (!data) return isRebuilding(failureOf(refusal)) && ask(undefined);
    const keys = keysOf(deal);
    const twins = data.Items.filter(
      (other) => !known.includes(other.contract_id) && keysOf(other).some((key) => keys.includes(key)),
    );
    if (twins.length === 0) return true;
    const addsAnother = await ask(twins);
    if (addsAnother) setKnown([...known, ...twins.map(({ contract_id }) => contract_id)]);
    return addsAnother;
  }

  return {
    confirm,
    failure: error && !isRebuilding(failureOf(error)) ? failureOf(error) : undefined,
    dialog: question && <SameDealDialog {...question} />,
  };
}

import { Button } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { introductionsPath } from '#web/shared/contract/paths.ts';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useContractDrafts } from './api.ts';
import { mailedTo, namesOf } from './draft.ts';
import classes from './drafts.module.css';

interface IntroductionsOfferProps {
  contract: ContractRecord;
  /** It was just created, so the offer stands even before it has people. */
  isNew?: boolean;
}

/** Leads to the introductions, while anyone has yet to get theirs. It presses only for those that go by default. */
export function IntroductionsOffer({ contract, isNew }: IntroductionsOfferProps): ReactNode {
  const { drafts } = useContractDrafts(contract, 'introduction');
  const unsent = drafts?.filter((draft) => !draft.outcome && mailedTo(draft).length > 0) ?? [];
  const waiting = unsent.filter(({ caution }) => !caution).flatMap(mailedTo);
  const isUnbegun = isNew && drafts?.every(({ outcome }) => !outcome);
  if (waiting.length === 0 && !isUnbegun)
    return (
      unsent.length > 0 && (
        <QuietButton
          component={Link}
          to={introductionsPath(contract)}
          className={`${classes.aside} no-print`}
        >
          Introductions
        </QuietButton>
      )
    );
  return (
    <div className={`${classes.offer} no-print`}>
      <p>
        {waiting.length > 0
          ? `Not yet introduced: ${namesOf(waiting)}.`
          : 'Next, send everyone on the deal their dates and their own link.'}
      </p>
      <Button
        component={Link}
        to={introductionsPath(contract)}
        size="compact-sm"
        leftSection={<IconSend size={14} aria-hidden />}
      >
        Introductions
      </Button>
    </div>
  );
}

import { Button } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { introductionsPath } from '#web/shared/contract/paths.ts';
import { useContractDrafts } from './api.ts';
import { mailedTo, namesOf } from './draft.ts';
import classes from './drafts.module.css';

interface IntroductionsOfferProps {
  contract: ContractRecord;
  /** It was just created, so the offer stands even before it has people. */
  isNew?: boolean;
}

/** Leads to the introductions, while anyone has yet to get theirs. */
export function IntroductionsOffer({ contract, isNew }: IntroductionsOfferProps): ReactNode {
  const { drafts } = useContractDrafts(contract, 'introduction');
  const waiting = drafts?.filter(({ outcome, caution }) => !outcome && !caution).flatMap(mailedTo) ?? [];
  const isUnbegun = isNew && drafts?.every(({ outcome }) => !outcome);
  if (waiting.length === 0 && !isUnbegun) return null;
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

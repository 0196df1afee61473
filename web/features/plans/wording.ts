import type {
  Audience,
  Condition,
  Responsible,
  StepDescription,
  StepKind,
  StepRole,
} from '#domain/plans/plan.ts';

export const CONTRACT_GOVERNS = 'The signed contract governs. Check each date against it.';

export const RESPONSIBLE_LABELS: Record<Responsible, string> = {
  buyer: 'Buyer',
  seller: 'Seller',
  both: 'Buyer and seller',
  agent: 'Agent',
  lender: 'Lender',
  title: 'Title company',
};

export const KIND_LABELS: Record<StepKind, string> = { deadline: 'Contract deadline', target: 'Target' };

export const AUDIENCE_LABELS: Record<Audience, string> = {
  everyone: 'Everyone on the contract',
  'our-side': 'Our team and clients',
  team: 'Our team only',
};

export const CONDITION_LABELS: Record<Condition, string> = {
  'not-cash': 'Unless cash',
  loan: 'With a loan',
  conventional: 'Unless cash, FHA or VA',
  cash: 'With cash',
  hoa: 'With an HOA',
};

/** When a step that stands for one of the contract's own dates is due. */
export const onKeyDate = ({ role }: { role: StepRole }): string =>
  `On the ${role === 'acceptance' ? 'acceptance' : 'closing'} date`;

/** What is worth knowing about a step at a glance. */
export const tagsOf = (step: StepDescription & { only?: Condition | '' | undefined }): string[] => [
  RESPONSIBLE_LABELS[step.responsible],
  KIND_LABELS[step.kind],
  ...(step.audience === 'everyone' ? [] : [AUDIENCE_LABELS[step.audience]]),
  ...(step.document === 'required' ? ['Requires a document'] : []),
  ...(step.only ? [CONDITION_LABELS[step.only]] : []),
];

import type { AffiliationReply } from '#command-api/brokerages/schemas.ts';
import { displayNames } from '#domain/identity/display-name.ts';
import { api } from '#web/shared/api/api.ts';
import { ANY_CONTRACT } from '#web/shared/api/live-tags.ts';

export type Brokerage = NonNullable<AffiliationReply['brokerage']>;

/** Kept apart from files-api.ts, so that the list of open contracts can load this query alone. */
export const affiliationApi = api
  .enhanceEndpoints({ addTagTypes: ['Brokerage', 'ContractList'] })
  .injectEndpoints({
    endpoints: (build) => ({
      affiliation: build.query<AffiliationReply, void>({
        query: () => ({ url: '/brokerage' }),
        // Only a broker's reply counts contracts.
        providesTags: (reply) => [
          'Brokerage',
          ...(reply?.brokerage?.role === 'broker' ? [ANY_CONTRACT] : []),
        ],
      }),
    }),
  });

export const { useAffiliationQuery, useLazyAffiliationQuery } = affiliationApi;

export const nameOf = ({ members, agents_on_file }: Brokerage, email: string): string =>
  displayNames([...members, ...agents_on_file])(email);

export const isMember = ({ members }: Brokerage, email: string): boolean =>
  members.some((member) => member.email === email);

/** Select options: the members, and anyone else who has contracts on file or is `chosen`. */
export function agentOptions(brokerage: Brokerage, chosen?: string): { value: string; label: string }[] {
  const emails = new Set([...brokerage.members, ...brokerage.agents_on_file].map(({ email }) => email));
  if (chosen) emails.add(chosen);
  return [...emails]
    .map((value) => ({
      value,
      label: nameOf(brokerage, value) + (isMember(brokerage, value) ? '' : ' (left)'),
    }))
    .sort((one, other) => one.label.localeCompare(other.label));
}

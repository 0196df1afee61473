import type { AffiliationReply } from '#command-api/brokerages/schemas.ts';
import { api } from '../server/api.ts';

export type Brokerage = NonNullable<AffiliationReply['brokerage']>;

/** Apart from the commands, since the list of open contracts loads it too. */
export const affiliationApi = api.enhanceEndpoints({ addTagTypes: ['Brokerage'] }).injectEndpoints({
  endpoints: (build) => ({
    affiliation: build.query<AffiliationReply, void>({
      query: () => ({ url: '/brokerage' }),
      providesTags: ['Brokerage'],
    }),
  }),
});

export const { useAffiliationQuery, useLazyAffiliationQuery } = affiliationApi;

export const nameOf = ({ members }: Brokerage, email: string): string =>
  members.find((member) => member.email === email)?.name ?? email;

export const isMember = ({ members }: Brokerage, email: string): boolean =>
  members.some((member) => member.email === email);

/** For a select: everyone who has contracts on file or may get some. */
export function agentOptions(brokerage: Brokerage): { value: string; label: string }[] {
  const emails = new Set([...brokerage.members, ...brokerage.agents_on_file].map(({ email }) => email));
  return [...emails]
    .map((value) => ({
      value,
      label: isMember(brokerage, value) ? nameOf(brokerage, value) : `${value} (left)`,
    }))
    .sort((one, other) => one.label.localeCompare(other.label));
}

import type { AgentInfo, Agents } from '#command-api/teams/schemas.ts';
import type { TeamInput } from '#domain/account/team-input.ts';
import { api } from '../server/api.ts';
import { type Keyed, write } from '../server/idempotency.ts';

// Teams change behind their members' backs, so nothing here outlives the screen that asked for it.
export const { useTeamQuery, useAgentsQuery, useSaveTeamMutation } = api
  .enhanceEndpoints({ addTagTypes: ['Agents', 'Membership'] })
  .injectEndpoints({
    endpoints: (build) => ({
      team: build.query<AgentInfo, string>({
        query: (email) => ({ url: '/sub-users', params: { email } }),
        transformResponse: ({ Items }: { Items: [AgentInfo] }) => Items[0],
        providesTags: ['Membership'],
        keepUnusedDataFor: 0,
      }),
      agents: build.query<Agents['agents'], void>({
        query: () => ({ url: '/sub-users/realtors' }),
        transformResponse: ({ agents }: Agents) => agents,
        providesTags: ['Agents'],
        keepUnusedDataFor: 0,
      }),
      saveTeam: build.mutation<AgentInfo, Keyed<TeamInput>>({ query: write('PATCH', '/sub-users') }),
    }),
  });

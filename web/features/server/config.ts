import { api } from './api.ts';

interface Config {
  identity: { endpoint: string; userPoolId: string; clientId: string };
  mail: { delivery: 'files' | 'smtp' };
}

export const configApi = api.injectEndpoints({
  endpoints: (build) => ({
    config: build.query<Config, void>({ query: () => ({ url: '/config' }), extraOptions: { public: true } }),
  }),
});

export const { useConfigQuery } = configApi;

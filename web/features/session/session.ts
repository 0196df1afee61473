import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { useSelector } from 'react-redux';
import type { Role } from '#domain/sign-in/roles.ts';
import { refreshTokenExpiry, type Tokens } from './tokens.ts';

export interface Session extends Tokens {
  email: string;
  role: Role;
  /** The agent whom a coordinator has chosen to work for. */
  agentEmail: string | null;
  /** In milliseconds since 1970. */
  refreshTokenExp: number;
}

export interface SessionState {
  current: Session | null;
  /** Why the last session ended, when that was not the user's wish. */
  error: string | null;
  /** The agent whom a coordinator had chosen, and who has since removed them. */
  lostAgent?: string | undefined;
}

const initialState: SessionState = { current: null, error: null };

export const sessionSlice = createSlice({
  name: 'session',
  initialState,
  reducers: {
    loggedIn: (_, { payload }: PayloadAction<Tokens & Pick<Session, 'email' | 'role'>>) => ({
      current: { ...payload, agentEmail: null, refreshTokenExp: refreshTokenExpiry(payload.idToken) },
      error: null,
    }),
    tokensRefreshed: ({ current }, { payload }: PayloadAction<Pick<Tokens, 'idToken' | 'accessToken'>>) => {
      if (current) Object.assign(current, payload);
    },
    agentChosen: (state, { payload }: PayloadAction<string>) => {
      if (state.current) state.current.agentEmail = payload;
      state.lostAgent = undefined;
    },
    agentLost: (state, { payload }: PayloadAction<string>) => {
      if (state.current?.agentEmail !== payload) return;
      state.current.agentEmail = null;
      state.lostAgent = payload;
    },
    changedInAnotherTab: (state, { payload }: PayloadAction<Session | null>) => {
      state.current = payload;
    },
    sessionEnded: (_, { payload }: PayloadAction<string | null>) => ({ current: null, error: payload }),
  },
  selectors: {
    selectSession: (state) => state.current,
    selectSessionError: (state) => state.error,
    selectLostAgent: (state) => state.lostAgent,
  },
});

export const { loggedIn, tokensRefreshed, agentChosen, agentLost, changedInAnotherTab, sessionEnded } =
  sessionSlice.actions;
export const { selectSession, selectSessionError, selectLostAgent } = sessionSlice.selectors;

export const logoutRequested = createAction('session/logoutRequested');

export const useSession = (): Session | null => useSelector(selectSession);

export const worksOnContracts = ({ role }: Session): boolean =>
  role === 'Agent' || role === 'Transaction Coordinator';

export const needsAgent = ({ role, agentEmail }: Session): boolean =>
  role === 'Transaction Coordinator' && !agentEmail;

/** Whose contracts are shown: the chosen agent's for a coordinator, else one's own. */
export const actingEmail = ({ email, agentEmail }: Session): string => agentEmail ?? email;

/** For screens behind the login gate. The gate removes them when the session ends. */
export function useLoggedIn(): Session {
  const session = useSession();
  if (!session) throw new Error('This screen needs a route that asks for a login.');
  return session;
}

import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { createContext, useContext } from 'react';
import { useSelector } from 'react-redux';
import type { Role } from '#domain/identity/roles.ts';
import { refreshTokenExpiry, type Tokens } from './tokens.ts';

export interface Session extends Tokens {
  email: string;
  role: Role;
  /** The agent whom a coordinator has chosen to work for. */
  agentEmail: string | null;
  /** In milliseconds since 1970. */
  refreshTokenExp: number;
}

type Who = Pick<Session, 'email' | 'role' | 'agentEmail'>;

export interface SessionState {
  current: Session | null;
  /** Why the last session ended, if the user did not log out. */
  error: string | null;
  /** The user whose session ended without a logout in this tab. Their page is kept until they log in again. */
  interrupted?: Who | undefined;
  /** The agent whom a coordinator had chosen, and who has since removed them. */
  lostAgent?: string | undefined;
  /** The server refuses this user until they set up a second factor. */
  needsSecondFactor?: boolean;
}

const initialState: SessionState = { current: null, error: null };

const whoLeaves = ({ current, interrupted }: SessionState): Who | undefined =>
  current ? { email: current.email, role: current.role, agentEmail: current.agentEmail } : interrupted;

export const sessionSlice = createSlice({
  name: 'session',
  initialState,
  reducers: {
    loggedIn: ({ interrupted }, { payload }: PayloadAction<Tokens & Pick<Session, 'email' | 'role'>>) => {
      const resumes = interrupted?.email === payload.email && interrupted.role === payload.role;
      const agentEmail = resumes ? interrupted.agentEmail : null;
      return {
        current: { ...payload, agentEmail, refreshTokenExp: refreshTokenExpiry(payload.idToken) },
        error: null,
      };
    },
    loggedInAgain: ({ current }, { payload }: PayloadAction<Tokens>) => {
      if (current) Object.assign(current, payload, { refreshTokenExp: refreshTokenExpiry(payload.idToken) });
    },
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
    secondFactorDemanded: (state) => {
      state.needsSecondFactor = true;
    },
    secondFactorSettled: (state) => {
      state.needsSecondFactor = false;
    },
    changedInAnotherTab: (state, { payload }: PayloadAction<Session | null>) => {
      state.interrupted = payload ? undefined : whoLeaves(state);
      state.current = payload;
    },
    sessionEnded: (state, { payload }: PayloadAction<string | null>) => ({
      current: null,
      error: payload,
      interrupted: whoLeaves(state),
    }),
    loggedOut: () => initialState,
  },
  selectors: {
    selectSession: (state) => state.current,
    selectSessionError: (state) => state.error,
    selectInterrupted: (state) => state.interrupted,
    selectLostAgent: (state) => state.lostAgent,
    selectNeedsSecondFactor: (state) => state.needsSecondFactor === true,
  },
});

export const {
  loggedIn,
  loggedInAgain,
  tokensRefreshed,
  agentChosen,
  agentLost,
  secondFactorDemanded,
  secondFactorSettled,
  changedInAnotherTab,
  sessionEnded,
  loggedOut,
} = sessionSlice.actions;
export const {
  selectSession,
  selectSessionError,
  selectInterrupted,
  selectLostAgent,
  selectNeedsSecondFactor,
} = sessionSlice.selectors;

export const logoutRequested = createAction('session/logoutRequested');

/** Gives a detached page the session that it was opened in, so that it can go on rendering. */
export const EndedSession = createContext<Session | undefined>(undefined);

export function useSession(): Session | null {
  const current = useSelector(selectSession);
  return useContext(EndedSession) ?? current;
}

export const worksOnContracts = ({ role }: Session): boolean =>
  role === 'Agent' || role === 'Transaction Coordinator';

export const needsAgent = ({ role, agentEmail }: Session): boolean =>
  role === 'Transaction Coordinator' && !agentEmail;

/** Whose contracts are shown: the chosen agent's for a coordinator, else one's own. */
export const actingEmail = ({ email, agentEmail }: Session): string => agentEmail ?? email;

/** For screens behind the login gate. */
export function useLoggedIn(): Session {
  const session = useSession();
  if (!session) throw new Error('This screen needs a route that asks for a login.');
  return session;
}

import { useRef, useState } from 'react';
import { useDispatch } from 'react-redux';
import { LOG_IN_AGAIN, RECENT_LOGIN_MS } from '#domain/identity/recent-login.ts';
import type { Identity } from '#web/shared/session/identity.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { loggedInAt } from '#web/shared/session/tokens.ts';
import { useFreshSession } from '../account/fresh-session.ts';
import { signInApi } from '../account/sign-in-api.ts';
import { useIsBuiltIn } from '../sign-in/code-whereabouts.tsx';
import { messageOf, useIdentity } from '../sign-in/sign-in-form.tsx';

type Step =
  | { name: 'at-rest'; done?: string }
  | { name: 'log-in-again'; resume(): void }
  | { name: 'scan'; secret: string }
  | { name: 'save-codes'; codes: string[]; done: string };

type Work = (identity: Identity, accessToken: string) => Promise<Step>;

export interface FactorChange {
  step: Step;
  busy: boolean;
  problem: string | undefined;
  setUp(): void;
  /** Rejects if the code is wrong. */
  verify(secret: string, code: string): Promise<void>;
  makeCodes(): void;
  switchOff(): void;
  rest(done?: string): void;
}

const IS_ON = 'Your second factor is on.';

/** The steps of a change to the second factor. Each asks for a new login first, unless the last one was recent. */
export function useFactorChange(): FactorChange {
  const [dispatch, identity, freshSession] = [useDispatch(), useIdentity(), useFreshSession()];
  const { idToken } = useLoggedIn();
  const isBuiltIn = useIsBuiltIn();
  const [step, setStep] = useState<Step>({ name: 'at-rest' });
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  /** A key can be verified only once, so a retry after a later failure must skip that. */
  const verified = useRef<string>(undefined);

  async function run(work: Work, resume: () => void): Promise<void> {
    try {
      setStep(await work(await identity(), (await freshSession()).accessToken));
    } catch (error) {
      if (messageOf(error) !== LOG_IN_AGAIN) throw error;
      setStep({ name: 'log-in-again', resume });
    } finally {
      dispatch(signInApi.util.invalidateTags(['SignIn']));
    }
  }

  async function runFromRest(work: Work): Promise<void> {
    rest();
    setBusy(true);
    await run(work, () => runFromRest(work)).catch((error: unknown) => setProblem(messageOf(error)));
    setBusy(false);
  }

  function start(work: Work): void {
    setProblem(undefined);
    // Half of the time is kept for the steps that follow.
    if (Date.now() - loggedInAt(idToken) < RECENT_LOGIN_MS / 2) void runFromRest(work);
    else setStep({ name: 'log-in-again', resume: () => runFromRest(work) });
  }

  function rest(done?: string): void {
    setProblem(undefined);
    setStep({ name: 'at-rest', done });
  }

  return {
    step,
    busy,
    problem,
    rest,
    setUp: () =>
      start(async (provider, token) => ({ name: 'scan', secret: await provider.newAppKey(token) })),
    verify: (secret, code) =>
      run(
        async (provider, token) => {
          if (verified.current !== secret) await provider.verifyApp(token, code);
          verified.current = secret;
          await provider.switchFactor(token, true);
          if (!isBuiltIn) return { name: 'at-rest', done: IS_ON };
          return { name: 'save-codes', codes: await provider.newRecoveryCodes(token), done: IS_ON };
        },
        () => setStep({ name: 'scan', secret }),
      ),
    makeCodes: () =>
      start(async (provider, token) => ({
        name: 'save-codes',
        codes: await provider.newRecoveryCodes(token),
        done: 'Your earlier recovery codes no longer work.',
      })),
    switchOff: () =>
      start(async (provider, token) => {
        await provider.switchFactor(token, false);
        return { name: 'at-rest', done: 'Your second factor is off.' };
      }),
  };
}

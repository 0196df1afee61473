import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useLogout } from '#web/shared/session/logout.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { useIsBuiltIn } from '../sign-in/code-whereabouts.tsx';
import { messageOf, useIdentity } from '../sign-in/sign-in-form.tsx';
import { DeviceList } from './device-list.tsx';
import { useFreshSession } from './fresh-session.ts';

export function DevicesPanel(): ReactNode {
  const [identity, freshSession, logOut] = [useIdentity(), useFreshSession(), useLogout()];
  const isBuiltIn = useIsBuiltIn();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function logOutEverywhere(): Promise<void> {
    setBusy(true);
    setProblem(undefined);
    try {
      await (await identity()).logOutEverywhere((await freshSession()).accessToken);
      logOut();
    } catch (error) {
      setProblem(`Your other devices may still be logged in. ${messageOf(error)}`);
    }
    setBusy(false);
  }

  return (
    <Panel title="Devices">
      {isBuiltIn && <DeviceList />}
      <p>
        Logout ends the session on this device alone. If you have lost a phone, or left another computer
        logged in, end them all. That also ends your API keys{isBuiltIn && ' and your calendar address'}, and
        pauses your webhooks.
      </p>
      {isBuiltIn === false && (
        <p>This server signs people in through Cognito, so it cannot list your devices.</p>
      )}
      {problem && <Notice kind="error">{problem}</Notice>}
      <div>
        <Button variant="default" loading={busy} onClick={logOutEverywhere}>
          Log out everywhere
        </Button>
      </div>
    </Panel>
  );
}

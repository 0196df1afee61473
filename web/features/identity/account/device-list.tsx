import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import type { Device } from '#web/shared/session/identity.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { sessionIdIn } from '#web/shared/session/tokens.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import classes from './devices.module.css';
import { useDevicesQuery, useEndDeviceMutation } from './sign-in-api.ts';

const SHOWN_AT_FIRST = 8;
/** A device in use refreshes its tokens this often, and that is what counts as activity. */
const HOUR_MS = 3_600_000;

export function DeviceList(): ReactNode {
  const ownKey = sessionIdIn(useLoggedIn().idToken);
  const now = useNow();
  const { data, error, refetch } = useDevicesQuery();
  const [end, ending] = useEndDeviceMutation();
  const [showsAll, setShowsAll] = useState(false);
  if (error) return <LoadFailure message={failureOf(error).message} retry={refetch} />;
  if (!data) return <Loading />;

  const devices = data.toSorted(
    (one, other) =>
      Number(other.key === ownKey) - Number(one.key === ownKey) || other.activeAt.localeCompare(one.activeAt),
  );
  const lastActive = ({ key, activeAt }: Device): string => {
    if (key === ownKey) return 'Active now';
    if (Date.parse(now) - Date.parse(activeAt) < HOUR_MS) return 'Active in the last hour';
    return `Last active ${formatInstant(activeAt, browserZone())}`;
  };
  return (
    <>
      <ul className={classes.devices}>
        {(showsAll ? devices : devices.slice(0, SHOWN_AT_FIRST)).map((device) => {
          const { key, name = 'Unknown device', address } = device;
          const since = formatInstant(device.loggedInAt, browserZone());
          return (
            <li key={key}>
              <div>
                <p className={classes.name}>
                  <strong>{name}</strong>
                  {key === ownKey && <Badge tone="green">This device</Badge>}
                </p>
                <p className={classes.remark}>
                  Logged in {since}
                  {address && ` from ${address}`}
                </p>
                <p className={classes.remark}>{lastActive(device)}</p>
              </div>
              {key !== ownKey && (
                <Button
                  variant="default"
                  size="xs"
                  aria-label={`Log out ${name}, logged in ${since}`}
                  loading={ending.isLoading && ending.originalArgs === key}
                  onClick={() => end(key)}
                >
                  Log out
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      {!showsAll && devices.length > SHOWN_AT_FIRST && (
        <div>
          <QuietButton onClick={() => setShowsAll(true)}>Show all {devices.length}</QuietButton>
        </div>
      )}
      {ending.error && <Notice kind="error">{failureOf(ending.error).message}</Notice>}
      {ending.isSuccess && <Notice kind="success">That device is logged out.</Notice>}
    </>
  );
}

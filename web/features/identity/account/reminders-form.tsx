import { Button, Checkbox, NativeSelect } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import type { ReminderSettings } from '#command-api/messages/schemas.ts';
import { differing } from '#domain/contracts/edit/differing.ts';
import { TIME_ZONE_NAMES, TIME_ZONES } from '#domain/places/time-zones.ts';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { Form } from '#web/shared/ui/form.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { useChangeReminderSettingsMutation } from './api.ts';

const NAMES: Record<string, string> = TIME_ZONE_NAMES;
const nameOf = (zone: string): string => NAMES[zone] ?? zone.replaceAll('_', ' ');

/** The US time zones, plus the browser's zone and the saved one if they are elsewhere. */
function zoneOptions({ time_zone, default_time_zone }: ReminderSettings): { value: string; label: string }[] {
  const here = browserZone();
  const zones = new Set([...TIME_ZONES, here, time_zone ?? here]);
  return [
    {
      value: '',
      label: `Automatic${default_time_zone ? ` (${nameOf(default_time_zone)})` : ''}`,
    },
    ...[...zones].map((value) => ({ value, label: nameOf(value) })),
  ];
}

export function RemindersForm({ settings }: { settings: ReminderSettings }): ReactNode {
  const [change, { error, isSuccess, reset }] = useChangeReminderSettingsMutation();
  const {
    register,
    handleSubmit,
    formState,
    reset: setValues,
  } = useForm({
    defaultValues: { enabled: settings.enabled, zone: settings.time_zone ?? '' },
  });
  const [saved, setSaved] = useState<Partial<ReminderSettings>>(settings);

  // Sends only the changed fields, so that a new zone does not undo an unsubscribe made since the page opened.
  const save = handleSubmit(async ({ enabled, zone }) => {
    const changes = differing(['enabled', 'time_zone'], { enabled, time_zone: zone || null }, saved);
    const { data } = await change(changes);
    // A failed request may still have been stored, so its fields count as changed at the next save too.
    if (!data)
      return setSaved(Object.fromEntries(Object.entries(saved).filter(([name]) => !(name in changes))));
    setSaved(data);
    setValues({ enabled: data.enabled, zone: data.time_zone ?? '' });
  });

  return (
    <Form onSubmit={save}>
      <Checkbox
        label="Send me the daily e-mail and messages"
        description="The daily e-mail lists the steps that are overdue or due within 48 hours, on all of your contracts. With nothing due, there is none. While this is off, nobody can e-mail you a message from here either."
        {...register('enabled', { onChange: reset })}
      />
      <NativeSelect
        label="Time Zone"
        description="The e-mail goes out from 7:00 in the morning there. Automatic is the zone of your oldest open contract."
        data={zoneOptions(settings)}
        {...register('zone', { onChange: reset })}
      />
      {error && <Notice kind="error">{describeWriteFailure(failureOf(error))}</Notice>}
      {isSuccess && <Notice kind="success">Your reminder settings are saved</Notice>}
      <Button type="submit" loading={formState.isSubmitting}>
        Save Reminders
      </Button>
    </Form>
  );
}

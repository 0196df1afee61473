import type { ReactNode } from 'react';
import type { WebhookReply } from '#command-api/webhooks/schemas.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Badge, type Tone } from '#web/shared/ui/badge.tsx';
import { browserZone } from '#web/shared/ui/browser-zone.ts';

const STATES: Record<WebhookReply['state'], [Tone, string]> = {
  active: ['green', 'Active'],
  failing: ['red', 'Failing'],
  paused: ['yellow', 'Paused'],
};

export function WebhookBadges({ webhook: { state, brokerage } }: { webhook: WebhookReply }): ReactNode {
  const [tone, label] = STATES[state];
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {brokerage && <Badge tone="blue">Brokerage</Badge>}
    </>
  );
}

export const hostOf = ({ url }: WebhookReply): string => new URL(url).host;

export const at = (instant: string): string => formatInstant(instant, browserZone());

export function describeTypes({ types }: WebhookReply): string {
  if (!types) return 'Every change';
  return types.length > 3 ? `${count(types.length, 'type')} of change` : types.join(', ');
}

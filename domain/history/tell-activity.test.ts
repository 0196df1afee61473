import { expect, test } from 'vitest';
import { tellActivity } from './tell-activity.ts';

test.each(['ReminderSent', 'AmendmentNoticeSent', 'LinkInvitationSent'])(
  '%s says where the mail went',
  (type) => {
    const told = (via) =>
      tellActivity({ type, data: { email: 'bob@example.com', day: '2027-03-04', via } }).sentence;
    expect(told('smtp')).toMatch(/^(Sent|Told) /);
    expect(told('files')).toMatch(/^Put .* local mailbox\. It was not e-mailed\.$/);
    expect(told(undefined)).toMatch(/^Wrote .* was not recorded\.$/);
  },
);

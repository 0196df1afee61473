// Which keys may use each route. Written from the rules in docs/api.md, and never from a route's `config`.
// A route that is not here, and is not public, must refuse every key.

const routes = (method, paths) =>
  paths
    .trim()
    .split(/\s+/)
    .map((path) => `${method} ${path}`);

/** What a broker can read of the office's records. */
const OFFICE_READS = [
  ...routes(
    'GET',
    `/time-zone /deadline /events
    /contract /contract/history /contract/history/check /contract/actors /contract/reminders /contract/team
    /contract/documents /contract/document /contract/checklist /contract/letterhead /contract/notes
    /contract/appointments /contract/messages
    /reports /reports/summary /reports/export /reports/contracts /reports/contracts/export
    /brokerage /brokerage/contracts /brokerage/contracts/export /brokerage/exports /brokerage/checklist
    /brokerage/policy /brokerage/queue /brokerage/log /brokerage/log/export /brokerage/missing-documents
    /brokerage/missing-documents/export /brokerage/seal /brokerage/seals`,
  ),
  'POST /brokerage/seal/check',
];

/** A broker's supervision, and the exports that the log records. */
const OFFICE_WRITES = [
  ...routes('GET', '/contract/history/export /brokerage/export'),
  ...routes(
    'POST',
    `/brokerage/seal /contract/restore /contract/review /contract/document/review /contract/checklist/waive
    /contract/checklist/request /contract/hold /contract/hold/lift /contract/reassign /contract/release`,
  ),
];

/** A person's own work, and the previews. */
const OWN_READS = [
  ...routes(
    'GET',
    `/account /account/signature /account/letterhead /account/daily-seal /reminders/settings /set-aside /live
    /sub-users /sub-users/realtors /plans /plans/suggested /templates /merge-fields /brokerage/unfiled
    /contracts /contracts/export /search /calendar/events /tasks /tasks/export /todos /dates-needed
    /wanted-documents /messages/failures /drafts /people/suggestions
    /contract/links /contract/todos /contract/drafts`,
  ),
  ...routes(
    'POST',
    `/contract/preview /contract/plan/preview /contract/amendment/preview /contract/message/preview
    /contract/read /contract/amendment/read /import/refused`,
  ),
];

const OWN_WRITES = [
  ...routes(
    'POST',
    `/contract /contract/amendment /contract/cancel /contract/reinstate /contracts/client-reminders
    /contract/people /contract/people/remove /contract/people/readmit /contract/links/revoke
    /contract/document /contract/document/withdraw /contract/todo /contract/todo/remove /contract/note
    /contract/note/remove /contract/appointment /contract/appointment/cancel /contract/step/snooze
    /contract/message /contract/message/dismiss /contract/draft/discard /import /import/rows /plan`,
  ),
  ...routes(
    'PATCH',
    `/contract /contract/step /contract/plan /contract/progress /contract/archive /contract/people
    /contract/document /contract/todo /contract/note /contract/appointment /plan/retire`,
  ),
  'PUT /contract/steps',
];

export const KEYS_MAY = {
  personalRead: [...OFFICE_READS, ...OWN_READS],
  personalWrite: [...OFFICE_READS, ...OWN_READS, ...OFFICE_WRITES, ...OWN_WRITES],
  brokerageRead: OFFICE_READS,
  brokerageWrite: [...OFFICE_READS, ...OFFICE_WRITES],
  revoked: [],
};

/** They look at no `Authorization`, so a key neither helps nor hinders. */
export const PUBLIC = [
  ...routes(
    'GET',
    '/config /health /signing-key /captcha /mail/status /calendar/{token}/deadlines.ics /brokerage/export/download',
  ),
  ...routes('POST', '/contact /stripe/webhook'),
];

// Who may use each route. Written from the rules in docs/people.md, and never from what the code answers.
import { CAST } from './office.ts';

export const EVERYONE = ['nobody', ...CAST];
const SIGNED_IN = CAST;

// The four columns of the table of rights.
const ARCHIVE = ['agent', 'creator'];
export const EDIT = [...ARCHIVE, 'coordinator'];
export const INTERNAL = [...EDIT, 'broker'];
export const CLIENTS = ['buyer', 'coBuyer'];
const SELLERS = ['seller', 'coSeller'];
const PROFESSIONALS = ['loanOfficer', 'titleCompany', 'inspector', 'otherAgent', 'otherAgentWithLeave'];
const NAMED = [...CLIENTS, ...SELLERS, ...PROFESSIONALS];
export const VIEW = [...INTERNAL, ...NAMED];

const TEAM = [...EDIT, 'sellerSideCoordinator'];
const BROKERS = ['broker', 'otherBroker'];
const MEMBERS = ['agent', 'colleague', 'broker'];

/** Brokers, and those with no brokerage. */
const SEALERS = SIGNED_IN.filter((who) => who === 'broker' || !MEMBERS.includes(who));

/** These get an answer, and it holds the deal for those in `finds`. */
const list = (may, finds, more = {}) => ({ may, finds, ...more });
/** Each caller's own data or settings. */
const OWN = { may: SIGNED_IN, repeatable: true };

/**
 * A row is those who may, or `{may, ...}`. All others get 403, or `refusal`, or what `but` says, and nobody 401.
 * A query after the route is added to its example, and `agent` or `buyer` in it stands for that person's address.
 * With `owner`, only the user whom the example names as `by` may. A write must change something unless it is `idle`,
 * and is prepared anew for each who may unless it is `repeatable`.
 */
export const WHO_MAY = {
  'GET /config': EVERYONE,
  'GET /health': EVERYONE,
  'GET /signing-key': EVERYONE,
  'GET /captcha': EVERYONE,
  'GET /mail/status': EVERYONE,
  'GET /account': OWN,
  'GET /set-aside': OWN,
  'GET /reminders/settings': OWN,
  'GET /time-zone': SIGNED_IN,
  'GET /deadline': SIGNED_IN,
  'GET /live': OWN,
  'GET /calendar': OWN,

  'GET /subscriptions/access?email=agent': TEAM,
  'GET /subscriptions?email=agent': TEAM,
  'GET /stripegetallsubs?email=agent': TEAM,
  'GET /sub-users?email=agent': TEAM,
  'GET /sub-users/realtors?email=agent': ['agent'],
  'GET /sub-users/unsent': OWN,
  'GET /sub-users/invitations': OWN,
  'GET /account/letterhead': OWN,
  'GET /account/daily-seal': OWN,
  'PUT /account/daily-seal': { may: SEALERS.filter((who) => !BROKERS.includes(who)), repeatable: true },
  'POST /brokerage/seal': { may: SEALERS, repeatable: true },
  'GET /brokerage/seal': list(SEALERS, ['broker']),
  'GET /brokerage/seals': SEALERS,
  'POST /brokerage/seal/check': {
    may: ['broker'],
    idle: true,
    refusal: 400,
    but: { nobody: 401, agent: 403, colleague: 403 },
  },
  'GET /plans?email=agent': TEAM,
  'GET /plans/suggested?email=agent': TEAM,

  'GET /contracts?role=agent_email&email=agent': list(TEAM, EDIT),
  'GET /contracts?role=buyer_email': list(SIGNED_IN, CLIENTS),
  'GET /contracts?role=seller_email': list(SIGNED_IN, SELLERS),
  'GET /contracts?role=professional_email': list(SIGNED_IN, PROFESSIONALS),
  'GET /contracts?role=buyer_email&email=buyer': list(['buyer'], ['buyer']),
  'GET /contracts/export?role=agent_email&email=agent': list(TEAM, EDIT),
  'GET /contracts/export?role=buyer_email&email=buyer': list(['buyer'], ['buyer']),
  'GET /contracts?role=team': list(SIGNED_IN, EDIT),
  'GET /contracts?role=team&agent=agent': list(TEAM, EDIT),
  'GET /contracts/export?role=team': list(SIGNED_IN, EDIT),
  'GET /calendar/events': list(SIGNED_IN, [...EDIT, ...NAMED]),
  'GET /tasks': list(SIGNED_IN, EDIT),
  'GET /todos': list(SIGNED_IN, ['agent']),
  'GET /todos?whose=all': list(SIGNED_IN, EDIT),
  'GET /dates-needed': OWN,
  'GET /tasks/export': list(SIGNED_IN, EDIT),
  'GET /tasks/export?agent=agent': list(TEAM, EDIT),
  'GET /search': list(SIGNED_IN, VIEW),
  'GET /search?q=a call': list(SIGNED_IN, INTERNAL),
  'GET /calendar/{token}/deadlines.ics': list(SIGNED_IN, [...EDIT, ...NAMED], {
    ownToken: true,
    but: { nobody: 404 },
  }),
  'GET /account/export': list(SIGNED_IN, ['agent']),
  'GET /reports': list(SIGNED_IN, EDIT),
  'GET /reports?agent=agent': list(TEAM, EDIT),
  'GET /reports?scope=brokerage': list(BROKERS, ['broker']),
  'GET /reports/summary': list(SIGNED_IN, EDIT),
  'GET /reports/summary?scope=brokerage&agent=agent': list(BROKERS, ['broker']),
  'GET /reports/export': list(SIGNED_IN, EDIT),
  'GET /reports/export?scope=brokerage': list(BROKERS, ['broker']),
  'GET /reports/contracts': list(SIGNED_IN, EDIT),
  'GET /reports/contracts?scope=brokerage': list(BROKERS, ['broker']),
  'GET /reports/contracts/export': list(SIGNED_IN, EDIT),
  'GET /reports/contracts/export?scope=brokerage': list(BROKERS, ['broker']),
  'GET /brokerage': OWN,
  'GET /brokerage/unfiled': OWN,
  'GET /brokerage/contracts': list(BROKERS, ['broker']),
  'GET /brokerage/contracts?agent=agent': list(BROKERS, ['broker']),
  'GET /brokerage/contracts/export': list(BROKERS, ['broker']),
  'GET /brokerage/export': list(BROKERS, ['broker']),
  'GET /brokerage/export/download': list(BROKERS, ['broker'], {
    ownToken: true,
    refusal: 404,
    but: { nobody: 404 },
  }),
  'GET /brokerage/exports': BROKERS,
  'POST /brokerage/export/link': { may: BROKERS, idle: true },
  'GET /brokerage/checklist': BROKERS,
  'GET /brokerage/policy': BROKERS,
  'GET /brokerage/queue': list(BROKERS, ['broker']),
  'GET /wanted-documents': list(SIGNED_IN, EDIT),
  'GET /wanted-documents?agent=agent': list(TEAM, EDIT),
  'GET /brokerage/unsent': BROKERS,
  'GET /brokerage/log': list(BROKERS, ['broker']),
  'GET /brokerage/log/export': list(BROKERS, ['broker']),
  'GET /brokerage/missing-documents': list(BROKERS, ['broker']),
  'GET /brokerage/missing-documents/export': list(BROKERS, ['broker']),

  'GET /contract': list(VIEW, VIEW),
  'GET /contract?version=1': INTERNAL,
  'GET /contract?as_of=2100-01-01T00:00:00Z': INTERNAL,
  'GET /contract/history': INTERNAL,
  'GET /contract/history/check': INTERNAL,
  'GET /contract/history/export?format=json': INTERNAL,
  'GET /contract/history/export?format=csv': INTERNAL,
  'GET /contract/history/export?format=pdf': INTERNAL,
  'GET /contract/history/export?format=zip': INTERNAL,
  'GET /contract/reminders': INTERNAL,
  'GET /contract/documents': VIEW,
  'GET /contract/document': VIEW,
  'GET /contract/checklist': INTERNAL,
  'GET /contract/links': EDIT,
  'GET /contract/team': INTERNAL,
  'GET /contract/actors': INTERNAL,
  'GET /contract/letterhead': VIEW,
  'GET /contract/todos': EDIT,
  'GET /contract/notes': INTERNAL,
  'GET /contract/appointments': VIEW,
  'GET /people/suggestions': EDIT,

  'POST /contract': EDIT,
  'PATCH /contract': EDIT,
  'POST /contract/preview': { may: EDIT, idle: true },
  'POST /contract/read': { ...OWN, idle: true },
  'POST /contract/amendment/read': { may: EDIT, idle: true },
  'PATCH /contract/step': EDIT,
  'PUT /contract/steps': EDIT,
  'POST /contract/plan/preview': { may: EDIT, idle: true },
  'PATCH /contract/plan': EDIT,
  'POST /contract/amendment/preview': { may: EDIT, idle: true },
  'POST /contract/amendment': EDIT,
  'PATCH /contract/progress': ['otherAgentWithLeave'],
  'POST /contracts/client-reminders': { may: EDIT, statusOf: ({ json }) => json.refused?.length > 0 && 403 },
  'POST /contract/people': EDIT,
  'PATCH /contract/people': EDIT,
  'POST /contract/people/remove': EDIT,
  'POST /contract/people/readmit': EDIT,
  'POST /contract/links': EDIT,
  'POST /contract/links/revoke': EDIT,
  'POST /contract/document': EDIT,
  'PATCH /contract/document': EDIT,
  'POST /contract/document/withdraw': EDIT,
  'POST /contract/todo': EDIT,
  'PATCH /contract/todo': EDIT,
  'POST /contract/todo/remove': EDIT,
  'POST /contract/note': EDIT,
  // The example's note is the agent's.
  'PATCH /contract/note': ['agent'],
  'POST /contract/note/remove': ['agent'],
  'POST /contract/appointment': EDIT,
  'PATCH /contract/appointment': EDIT,
  'POST /contract/appointment/cancel': EDIT,
  'POST /contract/step/snooze': EDIT,
  'POST /contract/cancel': EDIT,
  'POST /contract/reinstate': EDIT,
  'PATCH /contract/archive': ARCHIVE,
  'POST /contract/restore': ['agent', 'broker'],
  'POST /contract/review': ['broker'],
  'POST /contract/document/review': ['broker'],
  'POST /contract/checklist/waive': ['broker'],
  'POST /contract/checklist/request': ['broker'],
  'POST /contract/hold': ['broker'],
  'POST /contract/hold/lift': ['broker'],
  'POST /contract/reassign': ['broker'],
  'POST /contract/release': ['broker'],

  'GET /merge-fields': SIGNED_IN,
  'GET /account/signature': OWN,
  'GET /contract/messages': INTERNAL,
  'GET /messages/failures': list(SIGNED_IN, ['agent']),
  'PATCH /account/signature': OWN,
  'POST /contract/links/invite': EDIT,
  'POST /contract/message': EDIT,
  'POST /contract/message/preview': { may: EDIT, idle: true },
  'POST /contract/message/copy': EDIT,
  'POST /contract/message/dismiss': EDIT,
  'GET /drafts': list(SIGNED_IN, EDIT),
  'GET /drafts?agent=agent': list(TEAM, EDIT),
  'GET /contract/drafts': EDIT,
  'POST /contract/draft/discard': EDIT,

  'GET /templates': TEAM,
  'POST /template': TEAM,
  'POST /template/remove': TEAM,
  'PATCH /template/automatic': TEAM,

  'POST /import': EDIT,
  'POST /import/rows': EDIT,
  'POST /import/refused': { may: EDIT, idle: true },
  'POST /plan': TEAM,
  'PATCH /plan/retire': TEAM,

  'PATCH /sub-users': { may: [], owner: true },
  'POST /sub-users/invite': OWN,
  'POST /sub-users/withdraw': { may: [], owner: true, refusal: 404 },
  'POST /sub-users/accept': { may: [], owner: true, refusal: 404 },
  'POST /sub-users/decline': { may: [], owner: true, refusal: 404 },
  'POST /sub-users/start': { may: [], owner: true, refusal: 404 },
  'PATCH /account/letterhead': OWN,
  'POST /sub-users/leave': { may: [], owner: true, refusal: 404 },
  'POST /sub-users/unblock': { may: [], owner: true, refusal: 404 },
  'POST /stripesubscriptioncancel': { may: [], owner: true, refusal: 404 },
  'POST /subscription/resume': { may: [], owner: true, refusal: 404 },
  'POST /subscription/card-setup': { may: [], owner: true, refusal: 404 },
  // What it changes is at Stripe.
  'PUT /subscription/card': { may: [], owner: true, refusal: 404, idle: true },
  'POST /stripepaymentintent': OWN,
  'POST /subscription': { ...OWN, idle: true },
  'PATCH /subscription': { ...OWN, idle: true },
  'PATCH /reminders/settings': OWN,
  'POST /calendar/revoke': OWN,
  'GET /api-keys': OWN,
  'POST /api-keys': OWN,
  'POST /api-keys/revoke': { may: [], owner: true, refusal: 404 },
  'POST /api-keys/revoke-all': OWN,
  'POST /invitations': SIGNED_IN,
  'POST /contact': EVERYONE,
  // The signature is the right.
  'POST /stripe/webhook': { may: EVERYONE, idle: true },

  // Another brokerage's broker acts on their own. Members who name a contract that is not theirs file nothing.
  'POST /brokerage/file': { may: ['agent'], but: { colleague: 200, broker: 200, otherBroker: 200 } },
  'PATCH /brokerage': BROKERS,
  'PATCH /brokerage/logo': BROKERS,
  'PUT /brokerage/checklist': BROKERS,
  'PATCH /brokerage/policy': BROKERS,
  'POST /brokerage/invite': BROKERS,
  'POST /brokerage/leave': ['broker'],
  'PATCH /brokerage/member': { may: ['broker'], but: { otherBroker: 400 } },
  // Last, since these two change who belongs where.
  'POST /brokerage/join': {
    may: ['invitee'],
    but: { agent: 200, colleague: 200, broker: 200, otherBroker: 409 },
  },
  'POST /brokerage': {
    may: SIGNED_IN.filter((who) => ![...MEMBERS, 'invitee', 'otherBroker'].includes(who)),
    refusal: 409,
    repeatable: true,
  },
};

/** Between them they read every kind of stream, and the views behind every list. */
export function questionsAbout({ open, closed, cancelled, deleted }, documentId, earlier) {
  const about = (id, ...paths) => paths.map((path) => `${path}?contract_id=${id}`);
  const questions = {
    agent: [
      ...[
        '/account',
        '/account/letterhead',
        '/sub-users',
        '/plans',
        '/templates?replaced=too',
        '/tasks',
        '/search?q=Sample',
        '/signing-key',
      ],
      ...['/contracts?archived=too', '/reports', '/reports/summary', `/reports/summary?as_of=${earlier}`],
      ...about(open, '/contract', '/contract/history', '/contract/history/check', '/contract/documents'),
      ...about(open, '/contract/reminders', '/contract/links', '/contract/todos', '/contract/notes'),
      ...about(open, '/contract/appointments', '/contract/messages', '/contract/checklist'),
      ...about(closed, '/contract', '/contract/history'),
      ...about(cancelled, '/contract'),
      `/contract?contract_id=${open}&version=1`,
      `/contract?contract_id=${deleted}&archived=too`,
      `/people/suggestions?contract_id=${closed}&q=Zo`,
    ],
    coordinator: ['/sub-users/realtors', '/todos', '/account/signature', '/wanted-documents'],
    buyer: [
      '/contracts?role=buyer_email',
      ...about(open, '/contract'),
      `/contract/document?contract_id=${open}&document_id=${documentId}`,
    ],
    broker: [
      ...['/brokerage', '/brokerage/contracts', '/brokerage/log', '/brokerage/missing-documents'],
      ...['/brokerage/checklist', '/brokerage/policy', '/brokerage/queue', '/webhooks', '/events?limit=30'],
      ...about(cancelled, '/contract'),
    ],
    subscriber: ['/subscriptions', '/subscriptions/access'],
  };
  return Object.entries(questions).flatMap(([who, paths]) =>
    paths.map((get) => ({ as: `${who}@example.com`, get })),
  );
}

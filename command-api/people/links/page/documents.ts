import { formatDate } from '#domain/calendar/format.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { formatSize } from '#domain/contracts/document.ts';
import { type Html, html } from '#workers/outbox/html.ts';
import type { ClientView } from './client-view.ts';

export function sharedDocuments({ contract, documents, path }: ClientView): Html | false {
  if (documents.length === 0) return false;
  const items = documents.map(
    ({ document_id, name, current }) =>
      current &&
      html`<li><div><h3>${name}</h3>
<p class="muted">${formatDate(todayAt(current.uploaded_at, contract.time_zone))} · ${formatSize(current.size)}</p></div>
<a class="button" href="${path}/documents/${document_id}">Download<span class="unseen"> ${name}</span></a></li>`,
  );
  return html`<section class="card" aria-labelledby="documents"><h2 id="documents">Documents</h2>
<ul class="rows">${items}</ul></section>`;
}

import { readFileSync } from 'node:fs';
import { readAmendment } from '#domain/reading/read-amendment.ts';
import { readContract } from '#domain/reading/read-contract.ts';
import type { Report, Task } from '../messages.ts';
import { pagesOf } from '../pages.ts';
import { DAMAGED } from '../pdf/pdf.ts';
import { Unreadable } from '../unreadable.ts';

/** Reports progress, and then the reading or why there is none. */
export async function readFile(
  { path, amends, prefersContract, limits }: Task,
  send: (report: Report) => void,
): Promise<void> {
  try {
    const pages = await pagesOf(readFileSync(path), limits, (progress) =>
      send({ type: 'progress', progress }),
    );
    const first = amends && !prefersContract ? readAmendment(pages, amends) : readContract(pages);
    const outcome = amends && prefersContract && !first.ok ? readAmendment(pages, amends) : first;
    if (outcome.ok) send({ type: 'reading', reading: outcome.reading });
    else send({ type: 'other-paper', message: outcome.refusal.message });
  } catch (error) {
    if (error instanceof Unreadable) send({ type: 'unreadable', message: error.message });
    // WebAssembly's name for a crash, which on this thread is PDFium's.
    else if (error instanceof Error && error.name === 'RuntimeError')
      send({ type: 'unreadable', message: DAMAGED });
    else throw error;
  }
}

import { type ComponentType, type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { Link } from 'react-router-dom';
import { ITEM_STATE_LABELS } from '#domain/contracts/checklist/checklist.ts';
import { formatAddress } from '#domain/places/address.ts';
import type { QueuedDocument } from '#domain/reviews/queued-document.ts';
import { sameJson } from '#domain/same-json.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useContractQuery } from '#web/shared/contract/api.ts';
import { useChecklistQuery } from '#web/shared/contract/checklist-api.ts';
import { tabPath } from '#web/shared/contract/paths.ts';
import { useWayBack } from '#web/shared/contract/use-way-back.ts';
import { DownloadVersion, type ViewerProps } from '#web/shared/files/download-version.tsx';
import { Choice } from '#web/shared/ui/choice.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { useRuling } from '../use-ruling.ts';
import { Age } from './age.tsx';
import { CheckFindings } from './check-findings.tsx';
import { DecisionBar } from './decision-bar.tsx';
import classes from './desk.module.css';
import { FileTerms } from './file-terms.tsx';

interface DocumentAtDeskProps {
  /** As it was when it was opened. A decision is on this, whatever has happened since. */
  seen: QueuedDocument;
  /** As it is in the queue now, if it still is. */
  latest: QueuedDocument | undefined;
  Viewer: ComponentType<ViewerProps>;
  nameOf(email: string): string;
  note: string | undefined;
  onNote(note: string | undefined): void;
  onDecided(decision: 'approved' | 'returned'): void;
  onShow(latest: QueuedDocument): void;
}

const idsOf = ({ items }: QueuedDocument): string[] => items.map(({ item_id }) => item_id);

export function DocumentAtDesk(props: DocumentAtDeskProps): ReactNode {
  const { seen, latest, Viewer, nameOf, note, onNote, onDecided, onShow } = props;
  const { contract_id, document_id, version, returned } = seen;
  const terms = useContractQuery(contract_id, { refetchOnMountOrArgChange: true });
  const items =
    useChecklistQuery({ contract_id }, { refetchOnMountOrArgChange: true }).currentData?.Items ?? [];
  const [item_id, setItemId] = useState<string>();
  const { dispatch, busy, problem } = useRuling('document/review');
  const wayBack = useWayBack('Back to the Queue');

  // Nothing is approved unseen, as by a second press that lands on the next document.
  const [isShown, setShown] = useState(false);
  const onShown = useCallback(() => setShown(true), []);
  const paper = useRef<HTMLDivElement>(null);
  const isReturning = note !== undefined;
  useEffect(() => {
    // The arrows and the space bar then scroll the document.
    if (!isReturning)
      (paper.current?.querySelector<HTMLElement>('[tabindex]') ?? paper.current)?.focus({
        preventScroll: true,
      });
  }, [isReturning]);

  const isAsSeen = latest?.version === version && sameJson(idsOf(latest), idsOf(seen));
  async function decide(decision: 'approved' | 'returned'): Promise<void> {
    const was = { state: 'submitted' as const, item_ids: idsOf(seen) };
    if (await dispatch({ contract_id, document_id, version, decision, note: note ?? '', item_id, was }))
      onDecided(decision);
  }

  const shown = { contractId: contract_id, documentId: document_id, version: seen };
  return (
    <div className={classes.body}>
      <div ref={paper} className={classes.paper} tabIndex={-1}>
        <Viewer {...shown} onShown={onShown} />
      </div>
      <div className={classes.side}>
        <div className={classes.findings}>
          {!isAsSeen && !busy && (
            <Notice kind="warning">
              {latest ? (
                <>
                  The team has changed this document.{' '}
                  <QuietButton onClick={() => onShow(latest)}>Show it as it is now</QuietButton>
                </>
              ) : (
                'This document has left the queue. It has been approved, returned or withdrawn.'
              )}
            </Notice>
          )}
          <div>
            <Link to={tabPath(seen, 'documents')} state={wayBack}>
              {formatAddress(seen)}
            </Link>
            <p className={classes.remark}>
              {seen.file_number && `File ${seen.file_number} · `}
              {nameOf(seen.agent_email)}
            </p>
            <p className={classes.remark}>
              <Age queued={seen} />
            </p>
          </div>
          {returned && (
            <Notice kind="warning">
              This answers a return by {nameOf(returned.by)}: <q>{returned.note}</q>
            </Notice>
          )}
          <CheckFindings check={(isAsSeen ? latest : seen).check} />
          {items.length > 0 && (
            <Choice
              label="Checklist item"
              data={[
                ...(seen.items.length > 0 ? [] : [{ value: '', label: 'None' }]),
                ...items.map((item) => ({
                  value: item.item_id,
                  label: idsOf(seen).includes(item.item_id)
                    ? item.name
                    : `${item.name} (${ITEM_STATE_LABELS[item.state].toLowerCase()})`,
                })),
              ]}
              value={item_id ?? idsOf(seen)[0] ?? ''}
              onChange={(chosen) => setItemId(chosen || undefined)}
            />
          )}
        </div>
        <div className={classes.facts}>
          {terms.currentData ? (
            <FileTerms contract={terms.currentData} />
          ) : terms.error ? (
            <LoadFailure message={failureOf(terms.error).message} retry={terms.refetch} />
          ) : (
            <Loading />
          )}
          <DownloadVersion {...shown}>Download</DownloadVersion>
        </div>
      </div>
      <DecisionBar
        note={note}
        onNote={onNote}
        canApprove={isAsSeen && isShown && !busy}
        canReturn={isAsSeen && !busy}
        problem={problem}
        onDecide={decide}
      />
      <UnsavedGuard unsaved={Boolean(note?.trim())} />
    </div>
  );
}

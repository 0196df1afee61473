import { ActionIcon, Menu, VisuallyHidden } from '@mantine/core';
import {
  IconDots,
  IconFile,
  IconFileOff,
  IconFileText,
  IconLock,
  IconPhoto,
  IconTrash,
  IconUpload,
  IconUsers,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { formatSize } from '#domain/contracts/document.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { DocumentRecord, VersionRecord } from '#domain/documents/record.ts';
import { namesIn } from '#web/shared/contract/audience-field.tsx';
import { isDeleted } from '#web/shared/contract/contract-gate.tsx';
import { audienceLabel } from '#web/shared/contract/plan-wording.ts';
import { ReviewStateBadge } from '#web/shared/contract/review-state-badge.tsx';
import { useActorNames } from '#web/shared/contract/use-actor-names.ts';
import { DownloadVersion } from '#web/shared/files/download-version.tsx';
import { Badge } from '#web/shared/ui/badge.tsx';
import menu from '#web/shared/ui/overflow-menu.module.css';
import classes from './documents.module.css';
import { useDocumentsContext } from './documents-provider.tsx';
import { isAt, placesOf } from './placement-fields.tsx';

function KindIcon({ version }: { version: VersionRecord | null }): ReactNode {
  const type = version?.media_type;
  const Icon = !type
    ? IconFileOff
    : type.startsWith('image/')
      ? IconPhoto
      : type.endsWith('octet-stream')
        ? IconFile
        : IconFileText;
  return <Icon className={classes.kind} stroke={1.5} aria-hidden />;
}

const canWithdraw = (contract: ContractRecord, { withdrawal, locked }: VersionRecord): boolean =>
  !withdrawal && !isDeleted(contract) && contract.rights.includes(locked ? 'supervise' : 'edit');

function Version({ document, version }: { document: DocumentRecord; version: VersionRecord }): ReactNode {
  const { contract, isPast, begin } = useDocumentsContext();
  const nameOf = useActorNames(contract);
  const { withdrawal } = version;
  return (
    <li>
      <p className={classes.line}>
        <strong>Version {version.version}</strong>
        {withdrawal || version.withdrawn_since ? (
          <s>{version.name}</s>
        ) : (
          <button
            type="button"
            className={classes.link}
            onClick={() => begin({ kind: 'preview', document, version })}
          >
            {version.name}
          </button>
        )}
        {!isPast && canWithdraw(contract, version) && (
          <button
            type="button"
            className={classes.link}
            data-danger
            onClick={() => begin({ kind: 'withdraw', document, version })}
          >
            Withdraw<VisuallyHidden> version {version.version}</VisuallyHidden>
          </button>
        )}
      </p>
      <p>
        {formatSize(version.size)}, added by {nameOf(version.uploaded_by ?? '')},{' '}
        {formatInstant(version.uploaded_at, contract.time_zone)}
      </p>
      <p>
        SHA-256 <code>{version.sha256}</code>
      </p>
      {version.locked && !withdrawal && (
        <p>
          Only a broker can withdraw it: it was approved, is on hold, or was on file at a sign-off or the
          closing.
        </p>
      )}
      {withdrawal && (
        <p>
          Withdrawn by {nameOf(withdrawal.by)}, {formatInstant(withdrawal.at, contract.time_zone)}:{' '}
          {withdrawal.reason}
        </p>
      )}
    </li>
  );
}

function RowMenu({ document }: { document: DocumentRecord }): ReactNode {
  const { contract, canEdit, begin, chooseFiles } = useDocumentsContext();
  const { current } = document;
  const mayWithdraw = current !== null && canWithdraw(contract, current);
  if (!canEdit && !mayWithdraw) return null;
  return (
    <Menu
      position="bottom-end"
      withinPortal={false}
      floatingStrategy="fixed"
      withInitialFocusPlaceholder={false}
      classNames={{ dropdown: menu.dropdown, item: menu.item }}
    >
      <Menu.Target>
        <ActionIcon variant="default" size={40} aria-label={`More for ${document.name}`}>
          <IconDots size={16} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {current && canEdit && (
          <Menu.Item
            leftSection={<IconUsers size={18} aria-hidden />}
            onClick={() => begin({ kind: 'refile', document })}
          >
            Share or move
          </Menu.Item>
        )}
        {canEdit && (
          <Menu.Item leftSection={<IconUpload size={18} aria-hidden />} onClick={() => chooseFiles(document)}>
            Add a new version
          </Menu.Item>
        )}
        {current && (
          <Menu.Item
            leftSection={<IconTrash size={18} aria-hidden />}
            disabled={!mayWithdraw}
            onClick={() => begin({ kind: 'withdraw', document, version: current })}
          >
            {mayWithdraw ? 'Withdraw' : 'Only a broker can withdraw it'}
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

export function DocumentRow({ document }: { document: DocumentRecord }): ReactNode {
  const { contract, documents, isPast, begin } = useDocumentsContext();
  const { name, current, versions, audience } = document;
  const readers = documents?.readers;
  const canOpen = current !== null && !current.withdrawn_since;
  const place =
    (document.step_id || document.amendment_id) && placesOf(contract).find((each) => isAt(each, document));
  const AudienceIcon = audience === 'team' ? IconLock : IconUsers;
  const facts = current
    ? [
        place ? place.label : '',
        formatSize(current.size),
        formatInstant(current.uploaded_at, contract.time_zone),
      ]
    : [versions.at(-1)?.withdrawal?.reason];
  return (
    <li className={classes.row}>
      <KindIcon version={current} />
      <div>
        <p className={classes.line}>
          {canOpen ? (
            <button
              type="button"
              className={`${classes.link} ${classes.name}`}
              onClick={() => begin({ kind: 'preview', document, version: current })}
            >
              {name}
            </button>
          ) : (
            <s>{name}</s>
          )}
          {!current && <Badge tone="grey">Withdrawn</Badge>}
          {current?.withdrawn_since && <Badge tone="grey">Withdrawn since</Badge>}
          {current && current.version > 1 && <Badge tone="blue">Version {current.version}</Badge>}
          {document.review && <ReviewStateBadge state={document.review.state} />}
        </p>
        <p className={classes.facts}>{facts.filter(Boolean).join(' · ')}</p>
        {(readers || isPast) && (
          <details className={`${classes.record} no-print`}>
            <summary>
              {current && (
                <>
                  <AudienceIcon size={13} aria-hidden /> {audienceLabel(audience, contract.side)} ·{' '}
                </>
              )}
              {versions.length === 1 ? 'Record' : `${versions.length} versions`}
            </summary>
            {current && readers && <p>Seen by {namesIn(audience, readers)}.</p>}
            <ol>
              {versions.toReversed().map((version) => (
                <Version key={version.version} document={document} version={version} />
              ))}
            </ol>
          </details>
        )}
      </div>
      <div className={`${classes.actions} no-print`}>
        {canOpen && (
          <DownloadVersion
            contractId={contract.contract_id}
            documentId={document.document_id}
            version={current}
          >
            Download<VisuallyHidden> {name}</VisuallyHidden>
          </DownloadVersion>
        )}
        {!isPast && <RowMenu document={document} />}
      </div>
    </li>
  );
}

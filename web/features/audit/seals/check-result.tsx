import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { SealCheck } from '#command-api/audit/seals/schemas.ts';
import type { Finding } from '#domain/audit/seals/seal.ts';
import { contractTitle, FINDING_LABELS } from '#domain/audit/seals/wording.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { tabPath } from '#web/shared/contract/paths.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import classes from './seals.module.css';

/** One contract's findings, or those that concern none. */
function Findings({ findings }: { findings: Finding[] }): ReactNode {
  const contract = findings[0]?.contract;
  const title = contract ? contractTitle(contract) : 'Other records';
  const opens = contract && !findings.some(({ kind }) => kind === 'removed');
  return (
    <li>
      <h3>{opens ? <Link to={tabPath(contract, 'history')}>{title}</Link> : title}</h3>
      {findings.map(({ kind, problem }) => (
        <p key={problem}>
          <Badge tone="red">{FINDING_LABELS[kind]}</Badge> {problem}
        </p>
      ))}
    </li>
  );
}

export function CheckResult({ intact, number, sealed_at, contracts, stamp, findings }: SealCheck): ReactNode {
  const zone = browserZone();
  const seal = `seal ${number} of ${formatInstant(sealed_at, zone)}`;
  const stamped = stamp && (
    <p>
      It carries a timestamp of {formatInstant(stamp.at, zone)}, from {stamp.authority}.
    </p>
  );
  if (intact) {
    return (
      <Notice kind="success">
        <p>
          <strong>Your records match {seal}.</strong> It covers {count(contracts, 'contract')}. Nothing in it
          was altered or removed, and nothing was added with an earlier time.
        </p>
        {stamped}
      </Notice>
    );
  }
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const id = finding.contract?.contract_id ?? '';
    groups.set(id, [...(groups.get(id) ?? []), finding]);
  }
  return (
    <>
      <Notice kind="error">
        <p>
          <strong>Your records do not pass the check against {seal}.</strong> Keep this seal and all your
          others, and ask whoever runs this server to explain what is listed below.
        </p>
        {stamped}
      </Notice>
      <ul className={classes.findings} aria-label="What differs">
        {[...groups].map(([id, group]) => (
          <Findings key={id} findings={group} />
        ))}
      </ul>
    </>
  );
}

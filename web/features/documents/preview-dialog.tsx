import type { ReactNode } from 'react';
import { formatSize } from '#domain/contracts/document.ts';
import type { VersionRecord } from '#domain/documents/record.ts';
import { DownloadVersion } from '#web/shared/files/download-version.tsx';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { DocumentViewer } from './document-viewer.tsx';
import classes from './preview.module.css';

interface PreviewDialogProps {
  contractId: string;
  documentId: string;
  version: VersionRecord;
  onClose(): void;
}

export function PreviewDialog({ onClose, ...shown }: PreviewDialogProps): ReactNode {
  const { name, version, size, sha256 } = shown.version;
  return (
    <Dialog title={name} onClose={onClose} buttons={<DownloadVersion {...shown}>Download</DownloadVersion>}>
      <p className={classes.facts}>
        Version {version} · {formatSize(size)} · SHA-256 <code>{sha256}</code>
      </p>
      <DocumentViewer {...shown} />
    </Dialog>
  );
}

import type { ReactNode } from 'react';
import type { VersionRecord } from '#domain/documents/record.ts';
import { DownloadButton } from '#web/shared/api/download-button.tsx';

export interface ShownVersion {
  contractId: string;
  documentId: string;
  version: Pick<VersionRecord, 'version' | 'name' | 'media_type'>;
}

export interface ViewerProps extends ShownVersion {
  /** Called once the viewer shows the document, or says why it cannot. It must keep its identity. */
  onShown?: (() => void) | undefined;
}

export function DownloadVersion({
  contractId,
  documentId,
  version,
  children,
}: ShownVersion & { children: ReactNode }): ReactNode {
  return (
    <DownloadButton
      url="/contract/document"
      params={{ contract_id: contractId, document_id: documentId, version: String(version.version) }}
      fileName={version.name}
    >
      {children}
    </DownloadButton>
  );
}

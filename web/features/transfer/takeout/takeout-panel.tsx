import { type ReactNode, useState } from 'react';
import { DownloadButton } from '#web/shared/api/download-button.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';

export function TakeoutPanel(): ReactNode {
  const [isSaved, setSaved] = useState(false);
  const now = useNow();
  return (
    <Panel title="Your Data" aside="Yours to take, with or without a subscription">
      <p>
        One zip with your details, team, plans and templates, and every contract on which you are the agent:
        as a spreadsheet and in full, each with its signed history and all of its documents.
      </p>
      <p>
        With many documents it can take a few minutes, so keep this page open. The download is noted in each
        contract's history.
      </p>
      {isSaved && (
        <Notice kind="success">
          Your data is downloaded. It holds your clients' details, so keep it safe.
        </Notice>
      )}
      <div>
        <DownloadButton
          url="/account/export"
          params={{}}
          fileName={`closing-countdown-${now.slice(0, 10)}.zip`}
          onSaved={() => setSaved(true)}
        >
          Download all my data
        </DownloadButton>
      </div>
    </Panel>
  );
}

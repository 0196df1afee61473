import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { api } from './api.ts';
import { failureOf } from './failure.ts';

interface Download {
  url: string;
  params: Record<string, string | undefined>;
  /** A file to upload with the request, from which the server makes the download. */
  body?: Blob | undefined;
  /** For a request that has no body, and yet changes something. */
  method?: 'POST' | undefined;
}

// A plain link cannot carry the token, so the file is fetched and then handed to the browser.
const { useDownloadMutation } = api.injectEndpoints({
  endpoints: (build) => ({
    download: build.mutation<string, Download>({
      query: (download) => ({
        ...download,
        method: download.method ?? (download.body ? 'POST' : 'GET'),
        // No timeout: it would cover the whole body, and a large file on a slow connection takes minutes.
        timeout: 0,
        responseHandler: async (response) =>
          response.ok ? URL.createObjectURL(await response.blob()) : response.json(),
      }),
    }),
  }),
});

const KEEP_MS = 60_000;

interface DownloadButtonProps extends Download {
  fileName: string;
  onSaved?(): void;
  children: ReactNode;
}

export function DownloadButton({
  url,
  params,
  body,
  method,
  fileName,
  onSaved,
  children,
}: DownloadButtonProps): ReactNode {
  const [download, { isLoading, error, reset }] = useDownloadMutation();

  async function save(): Promise<void> {
    const { data: href } = await download({ url, params, body, method });
    if (!href) return;
    Object.assign(document.createElement('a'), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
    onSaved?.();
  }

  return (
    <>
      <Button
        variant="default"
        leftSection={<IconDownload size={16} aria-hidden />}
        loading={isLoading}
        onClick={save}
      >
        {children}
      </Button>
      {error && (
        <Dialog
          title="The file could not be downloaded"
          onClose={reset}
          buttons={<Button onClick={save}>Try again</Button>}
        >
          <p>{failureOf(error).message}</p>
        </Dialog>
      )}
    </>
  );
}

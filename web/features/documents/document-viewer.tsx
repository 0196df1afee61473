import { type ReactNode, useEffect, useState } from 'react';
import { failureOf } from '#web/shared/api/failure.ts';
import type { ViewerProps } from '#web/shared/files/download-version.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useFetchDocumentMutation } from './api.ts';
import { PdfPages } from './pdf-pages.tsx';
import classes from './preview.module.css';

const MAX_TEXT_BYTES = 100_000;

function Picture({ content, name }: { content: Blob; name: string }): ReactNode {
  const [address, setAddress] = useState<string>();
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    const url = URL.createObjectURL(content);
    setAddress(url);
    return () => URL.revokeObjectURL(url);
  }, [content]);
  if (hasFailed)
    return <Notice kind="warning">This picture cannot be shown here. Download it to open it.</Notice>;
  return address && <img src={address} alt={name} onError={() => setFailed(true)} />;
}

function Text({ content }: { content: Blob }): ReactNode {
  const [text, setText] = useState('');
  useEffect(() => void content.slice(0, MAX_TEXT_BYTES).text().then(setText), [content]);
  return (
    <>
      <pre>{text}</pre>
      {content.size > MAX_TEXT_BYTES && (
        <Notice kind="info">This is only its beginning. Download it for the rest.</Notice>
      )}
    </>
  );
}

function Content({
  contractId,
  documentId,
  version: { version, name, media_type },
  onShown,
}: ViewerProps): ReactNode {
  const [content, take] = useState<Blob>();
  const [tries, setTries] = useState(0);
  const [fetchDocument, { error }] = useFetchDocumentMutation();
  useEffect(() => {
    const fetching = fetchDocument({
      params: { contract_id: contractId, document_id: documentId, version },
      take,
    });
    return () => fetching.abort();
  }, [fetchDocument, contractId, documentId, version, tries]);

  const isShown = content !== undefined && media_type !== 'application/pdf';
  useEffect(() => void (isShown && onShown?.()), [isShown, onShown]);

  if (error) return <LoadFailure message={failureOf(error).message} retry={() => setTries(tries + 1)} />;
  if (!content) return <Loading />;
  if (media_type === 'application/pdf') return <PdfPages content={content} onShown={onShown} />;
  return media_type === 'text/plain' ? <Text content={content} /> : <Picture content={content} name={name} />;
}

function NoPreview({ onShown }: ViewerProps): ReactNode {
  useEffect(() => onShown?.(), [onShown]);
  return <Notice kind="info">This kind of file has no preview. Download it to open it.</Notice>;
}

export function DocumentViewer(props: ViewerProps): ReactNode {
  if (props.version.media_type === 'application/octet-stream') return <NoPreview {...props} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className={classes.preview} aria-label="Preview" tabIndex={0}>
      <Content {...props} />
    </section>
  );
}

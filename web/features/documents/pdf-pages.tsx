import { Button } from '@mantine/core';
import { useInViewport } from '@mantine/hooks';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { PDFDocumentProxy, PDFPageProxy } from 'unpdf/pdfjs';
import type { ViewerProps } from '#web/shared/files/download-version.tsx';
import { drawPage, loadPdf, PICTURE_MISSING } from '#web/shared/files/pdf.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Loading } from '#web/shared/ui/states.tsx';
import classes from './preview.module.css';

const PAGES_AT_ONCE = 5;

const UNREADABLE = 'This PDF cannot be shown here. It may need a password. Download it to open it.';

async function textOf(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent();
  return items.map((item) => ('str' in item ? item.str : '')).join(' ');
}

function PdfPage({
  pdf,
  number,
  onDrawn,
  onFailure,
}: {
  pdf: PDFDocumentProxy;
  number: number;
  onDrawn: (() => void) | undefined;
  onFailure(failed: true): void;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [text, setText] = useState('');
  const [isWhole, setWhole] = useState(true);
  useEffect(() => {
    let isShown = true;
    async function draw(): Promise<void> {
      const page = await pdf.getPage(number);
      if (!isShown || !canvas.current) return;
      setWhole(await drawPage(page, canvas.current));
      onDrawn?.();
      setText(await textOf(page));
    }
    draw().catch(() => isShown && onFailure(true));
    return () => {
      isShown = false;
    };
  }, [pdf, number, onDrawn, onFailure]);
  return (
    <figure>
      {!isWhole && <Notice kind="warning">{PICTURE_MISSING} Download the file to see it.</Notice>}
      {/* The page's text is the canvas's fallback content, which screen readers read. */}
      <canvas ref={canvas}>{text}</canvas>
      <figcaption>
        Page {number} of {pdf.numPages}
      </figcaption>
    </figure>
  );
}

/** Scrolling to it presses it, so that a reader of a long file need not reach for the mouse. */
function MorePages({ onMore }: { onMore(): void }): ReactNode {
  const { ref, inViewport } = useInViewport<HTMLButtonElement>();
  useEffect(() => void (inViewport && onMore()), [inViewport, onMore]);
  return (
    <Button ref={ref} variant="default" onClick={onMore}>
      Show more pages
    </Button>
  );
}

/** Renders with PDF.js, because phone browsers cannot show a PDF in a frame. */
export function PdfPages({ content, onShown }: { content: Blob } & Pick<ViewerProps, 'onShown'>): ReactNode {
  const [pdf, setPdf] = useState<PDFDocumentProxy>();
  const [hasFailed, setFailed] = useState(false);
  const [shown, setShown] = useState(PAGES_AT_ONCE);
  useEffect(() => {
    const loading = loadPdf(content);
    loading.then((task) => task.promise).then(setPdf, () => setFailed(true));
    return () => void loading.then((task) => task.destroy()).catch(() => {});
  }, [content]);
  useEffect(() => void (hasFailed && onShown?.()), [hasFailed, onShown]);

  if (hasFailed) return <Notice kind="warning">{UNREADABLE}</Notice>;
  if (!pdf) return <Loading />;
  const numbers = Array.from({ length: Math.min(shown, pdf.numPages) }, (_, index) => index + 1);
  return (
    <div className={classes.pages}>
      {numbers.map((number) => (
        <PdfPage
          key={number}
          pdf={pdf}
          number={number}
          onDrawn={number === 1 ? onShown : undefined}
          onFailure={setFailed}
        />
      ))}
      {shown < pdf.numPages && <MorePages key={shown} onMore={() => setShown(shown + PAGES_AT_ONCE)} />}
    </div>
  );
}

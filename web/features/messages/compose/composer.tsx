import { Button } from '@mantine/core';
import { IconSend, IconTemplate } from '@tabler/icons-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { listed } from '#domain/history/change-wording.ts';
import { formatStreet } from '#domain/places/address.ts';
import type { MessageStart, WriteMessage } from '#web/shared/contract/write-message.ts';
import { optionsOf } from '#web/shared/ui/choice.tsx';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { Segmented } from '#web/shared/ui/segmented.tsx';
import { calledOf, type PreviewReader } from '../preview/problems.ts';
import { seenAddresses } from '../seen-addresses.ts';
import type { ListedTemplate } from '../templates/api.ts';
import { Begun } from './begun.tsx';
import { ByHand } from './by-hand.tsx';
import classes from './compose.module.css';
import { MessageFields } from './message-fields.tsx';
import { PreviewPane } from './preview-pane.tsx';
import { SaveAsTemplate } from './save-as-template.tsx';
import { SignatureDialog, SignatureLine } from './signature.tsx';
import { useLivePreview } from './use-previews.ts';
import { useSending } from './use-sending.ts';
import { useUnsent } from './use-unsent.ts';

const PANES = { write: 'Write', preview: 'Preview' };

export interface ComposerEvents {
  /** `kept` opens the message again, if it was left unsent with changes. */
  onClose(kept?: MessageStart): void;
  /** Gets a sentence that says where it went. It can come after `onClose`, if the user did not wait. */
  onSent?(words: string): void;
}

interface ComposerProps extends ComposerEvents {
  start: MessageStart;
  contract: ContractRecord;
  templates: readonly ListedTemplate[];
  /** Everyone on the contract. */
  roster: readonly PreviewReader[];
  hasMailServer: boolean;
  /** Turns to another message that was begun on this contract. */
  onOpen: WriteMessage;
}

export function Composer(props: ComposerProps): ReactNode {
  const { start, contract, templates, roster, hasMailServer, onOpen, onClose, onSent } = props;
  const writing = useUnsent(start, contract, templates);
  const { message } = writing.unsent;
  const sending = useSending(writing);
  const live = useLivePreview(message);
  const [pane, setPane] = useState<keyof typeof PANES>('write');
  const [done, setDone] = useState<string>();
  const [aside, setAside] = useState<'template' | 'signature'>();
  /** For each reader, the words that were last passed on by hand. */
  const [passed, setPassed] = useState<Record<string, string>>({});
  const root = useRef<HTMLDivElement>(null);
  const startsAtText = useRef(message.person_ids.length > 0);

  useEffect(() => {
    const text = root.current?.querySelector('textarea');
    if (!text || !startsAtText.current) return;
    // A long text is read from its top, and a short one is continued.
    const caret = text.scrollHeight > text.clientHeight ? 0 : text.value.length;
    text.setSelectionRange(caret, caret);
    text.focus({ preventScroll: true });
  }, []);

  const words = JSON.stringify([message.subject, message.body, message.step_id]);
  const isPassed = (personId: string): boolean => passed[personId] === words;
  const readers = roster.filter(({ person_id }) => message.person_ids.includes(person_id));
  const unmailable = readers.filter(({ no_mail }) => no_mail);
  const mailed = message.person_ids.filter((id) => !unmailable.some(({ person_id }) => person_id === id));
  const isAllByHand = !hasMailServer || sending.isLimited;
  const cannotSend = mailed.length === 0 && unmailable.length > 0;

  function show(next: keyof typeof PANES): void {
    setPane(next);
    if (root.current) root.current.scrollTop = 0;
  }

  function close(): void {
    const isDone = message.person_ids.length > 0 && message.person_ids.every(isPassed);
    const isKept = writing.isWorthKeeping && !isDone;
    if (!isKept) writing.forget();
    onClose(isKept ? start : undefined);
  }

  async function send(): Promise<void> {
    if (cannotSend) return;
    if (!(await sending.send({ person_ids: mailed, addresses: seenAddresses(readers) })))
      return setPane('write');
    const names = listed(readers.filter(({ no_mail }) => !no_mail).map(calledOf));
    const sent = hasMailServer
      ? `Your message is on its way to ${names}.`
      : `Your message to ${names} is in this server's local mailbox. It was not e-mailed.`;
    const rest = unmailable.filter(({ person_id }) => !isPassed(person_id));
    if (rest.length > 0) {
      writing.continueWith(rest.map(({ person_id }) => person_id));
      show('write');
      return setDone(`${sent} It has not gone to ${listed(rest.map(calledOf))}.`);
    }
    writing.forget();
    if (root.current) onClose();
    onSent?.(sent);
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (hasMailServer) void send();
    else root.current?.querySelector<HTMLElement>('section fieldset button')?.focus();
  }

  const buttons = hasMailServer ? (
    <Button
      leftSection={<IconSend size={16} aria-hidden />}
      aria-keyshortcuts="Control+Enter"
      title="Send (Ctrl+Enter)"
      loading={sending.isSending}
      disabled={cannotSend}
      onClick={send}
    >
      {unmailable.length > 0 && !cannotSend
        ? `Send to ${mailed.length} of ${message.person_ids.length}`
        : 'Send'}
    </Button>
  ) : (
    <>
      <QuietButton
        className={classes.footButton}
        loading={sending.isSending}
        disabled={cannotSend}
        onClick={send}
      >
        Put in the local mailbox
      </QuietButton>
      {pane === 'write' && (
        <Button className={classes.toByHand} onClick={() => sending.check() && show('preview')}>
          Copy or open it
        </Button>
      )}
    </>
  );

  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the shortcut of the Send button works from anywhere in the dialog. */}
      <div onKeyDown={handleKey}>
        <Dialog
          large
          title={`Message about ${formatStreet(contract)}`}
          onClose={close}
          problem={sending.refusal?.message}
          buttons={buttons}
        >
          <div ref={root} className={classes.composer} data-pane={pane}>
            <div className={classes.panes}>
              <Segmented label="Show" options={optionsOf(PANES)} value={pane} onChange={show} />
            </div>
            <form
              className={classes.form}
              aria-label="Message"
              noValidate
              onSubmit={(event) => event.preventDefault()}
            >
              {done && <Notice kind="success">{done}</Notice>}
              {!hasMailServer && (
                <Notice kind="info">
                  This server does not send e-mail yet. Write here, then copy the message or open it in your
                  own mail program.
                </Notice>
              )}
              <Begun writing={writing} onOpen={onOpen} />
              <MessageFields
                contract={contract}
                templates={templates}
                writing={sending.isSending ? { ...writing, change: () => undefined } : writing}
                roster={roster}
                preview={live.preview}
                refusal={sending.refusal}
              />
              <SignatureLine onChange={() => setAside('signature')} />
              <QuietButton
                icon={IconTemplate}
                className={classes.opener}
                onClick={() => setAside('template')}
              >
                {' '}
                Save as template
              </QuietButton>
            </form>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
            <section className={classes.side} aria-label="Preview" tabIndex={0}>
              <ByHand
                why={hasMailServer ? (sending.isLimited ? 'limit' : 'no-mail') : 'no-server'}
                message={message}
                readers={isAllByHand ? readers : unmailable}
                check={sending.check}
                onPassed={(personId) => setPassed((all) => ({ ...all, [personId]: words }))}
              />
              <PreviewPane live={live} hasReaders={message.person_ids.length > 0} />
            </section>
          </div>
        </Dialog>
      </div>
      {aside === 'signature' && <SignatureDialog onClose={() => setAside(undefined)} />}
      {aside === 'template' && (
        <SaveAsTemplate
          contract={contract}
          message={message}
          to={templates.find(({ template_id }) => template_id === message.template_id)?.to ?? []}
          onSaved={(template_id) => writing.change({ template_id })}
          onClose={() => setAside(undefined)}
        />
      )}
    </>
  );
}

import { Button, Checkbox } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { MINUTES_TO_UNDO } from '#domain/messages/drafts/automatic.ts';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { usePlansQuery } from '#web/shared/contract/plans-api.ts';
import { useMailStatusQuery } from '#web/shared/mail/status.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { type ListedTemplate, useSetAutomaticMutation } from './api.ts';
import { describeAddressees, type Shelf } from './shelf.ts';
import { TemplateText } from './template-text.tsx';
import classes from './templates.module.css';

interface AutomaticProps {
  shelf: Shelf;
  /** The version that the team uses. */
  template: ListedTemplate;
}

/** After a refusal the templates are read again, so it always shows the words that it would approve. */
function StartDialog({ shelf, template, onClose }: AutomaticProps & { onClose(): void }): ReactNode {
  const { email } = useLoggedIn();
  const [setAutomatic, { error, isLoading }] = useSetAutomaticMutation();
  const { template_id, fingerprint, name } = template;
  async function start(): Promise<void> {
    const { error } = await setAutomatic({
      agent_email: shelf.agentEmail,
      template_id,
      automatic: true,
      fingerprint,
    });
    if (!error) onClose();
  }
  return (
    <FormDialog
      title={`Send “${name}” without review?`}
      button="Send without review"
      busy={isLoading}
      problem={error && describeWriteFailure(failureOf(error))}
      onSubmit={start}
      onClose={onClose}
    >
      <p>
        Whenever a plan calls for it on a contract of {shelf.team} that you work on, this goes out in your
        name and with your signature, and nobody reads it first. Replies come to {email}.
      </p>
      <TemplateText template={template} />
      <p>
        It goes by day, and waits {MINUTES_TO_UNDO} minutes so that a slip can be undone. Drafts that are
        already waiting stay on Today, as does any that has an empty field. It pauses if these words or
        addressees change{email === shelf.agentEmail ? '' : ', or if you leave the team'}.
      </p>
    </FormDialog>
  );
}

/** Why the switch would have no effect, if so. */
function useWhyIdle({ shelf, template }: AutomaticProps): string | undefined {
  const plans = usePlansQuery(shelf.agentEmail).currentData?.Items;
  const delivery = useMailStatusQuery().data?.delivery;
  if (plans?.every(({ messages }) => messages.every((each) => each.template !== template.template_id)))
    return 'Only the drafts of a plan go by themselves, and none of your plans has this template. Attach it to a step under Plans.';
  return delivery && delivery !== 'smtp'
    ? 'This server cannot send e-mail, so drafts wait on Today either way.'
    : undefined;
}

export function AutomaticPanel({ shelf, template }: AutomaticProps): ReactNode {
  const { email } = useLoggedIn();
  const [isAsking, setAsking] = useState(false);
  const [setAutomatic, { error, isLoading }] = useSetAutomaticMutation();
  const { template_id, automatic, to } = template;
  const whyIdle = useWhyIdle({ shelf, template });
  const isMine = automatic?.sender.email === email;
  const sender = isMine ? 'you' : (automatic?.sender.name ?? automatic?.sender.email);

  function state(): string {
    if (!automatic)
      return to.length > 0
        ? `Off. When a plan calls for this template, its draft waits on Today for someone on ${shelf.team} to send it.`
        : 'This template is for nobody in particular, so it cannot go by itself.';
    if (automatic.paused) return 'Paused. Its drafts wait on Today.';
    return `On. When a plan calls for it, it goes to ${describeAddressees(to)} in ${isMine ? 'your name' : `the name of ${sender}`}, on the contracts of ${shelf.team} that ${isMine ? 'you' : 'they'} work on.`;
  }

  return (
    <Panel title="Automatic Sending">
      <Checkbox
        role="switch"
        label="Send without review"
        description={state()}
        checked={automatic !== null}
        disabled={!automatic && to.length === 0}
        onChange={() => {
          if (!automatic) setAsking(true);
          else if (!isLoading) setAutomatic({ agent_email: shelf.agentEmail, template_id, automatic: false });
        }}
      />
      {whyIdle && to.length > 0 && <Notice kind="info">{whyIdle}</Notice>}
      {automatic?.paused && (
        <Notice kind="warning">
          {automatic.paused === 'changed'
            ? `Its words or addressees have changed since ${sender} turned this on.`
            : `It went in the name of ${automatic.sender.name ?? automatic.sender.email}, who has since been off the team.`}
        </Notice>
      )}
      {automatic && (automatic.paused || !isMine) && to.length > 0 && (
        <Button className={classes.start} variant="default" onClick={() => setAsking(true)}>
          {automatic.paused ? 'Review and resume' : 'Send it in my name instead'}
        </Button>
      )}
      {error && <Notice kind="error">{describeWriteFailure(failureOf(error))}</Notice>}
      {isAsking && <StartDialog shelf={shelf} template={template} onClose={() => setAsking(false)} />}
    </Panel>
  );
}

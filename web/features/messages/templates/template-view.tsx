import { Button } from '@mantine/core';
import { IconArrowBackUp, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import { INVITATION } from '#domain/messages/templates/built-in.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import type { ListedTemplate } from './api.ts';
import { AutomaticPanel } from './automatic-panel.tsx';
import { backToList, templatePath } from './paths.ts';
import { RemoveDialog } from './remove-dialog.tsx';
import {
  editableScopes,
  originalOf,
  type Shelf,
  scopesToCustomize,
  teamsVersionOf,
  VERSION_NAMES,
  versionsOf,
} from './shelf.ts';
import { TemplatePreview } from './template-preview.tsx';
import { TemplateText } from './template-text.tsx';
import classes from './templates.module.css';

interface ViewProps {
  shelf: Shelf;
  template: ListedTemplate;
}

function describeOwner({ shelf, template: { scope, saved_by } }: ViewProps): string {
  if (scope === 'built-in') return 'A built-in template.';
  if (scope === 'person') return 'Your own template.';
  const owner = scope === 'team' ? shelf.team : shelf.brokerage?.name;
  return `A template of ${owner}${saved_by ? `, last saved by ${saved_by.name ?? saved_by.email}` : ''}.`;
}

/** Says which version is in force, where there are several. */
function Versions({ shelf, template }: ViewProps): ReactNode {
  const [inForce = template] = versionsOf(shelf, template);
  const original = originalOf(shelf, template);
  const linkTo = (other: ListedTemplate): ReactNode => (
    <Link to={templatePath(shelf, other)}>{VERSION_NAMES[other.scope]}</Link>
  );
  if (!template.in_force)
    return (
      <Notice kind="warning">
        When you write a message, {linkTo(inForce)} is used in place of this one.
        {shelf.team && teamsVersionOf(shelf, template) === template && ' The team still has this one.'}
      </Notice>
    );
  return (
    original && (
      <Notice kind="info">
        This version is in force, in place of {linkTo(original)}
        {template.scope === 'person'
          ? ', which the team and its drafts still use. Only your own plans bring drafts of this one.'
          : '.'}
      </Notice>
    )
  );
}

export function TemplateView({ shelf, template }: ViewProps): ReactNode {
  const [isRemoving, setRemoving] = useState(false);
  const editable = editableScopes(shelf).find((scope) => scope === template.scope);
  const original = originalOf(shelf, template);
  const isInvitation = template.template_id === INVITATION;
  const hasSwitch = shelf.team !== null && !isInvitation && teamsVersionOf(shelf, template) === template;
  return (
    <Page
      title={template.name}
      lead={`${describeOwner({ shelf, template })}${isInvitation ? ' Invite, on the People tab, sends it.' : ''}`}
      back={backToList(shelf)}
      actions={
        <>
          <Button component={Link} to={templatePath(shelf, template, 'duplicate')} variant="default">
            Duplicate
          </Button>
          {scopesToCustomize(shelf, template).length > 0 && (
            <Button
              component={Link}
              to={templatePath(shelf, template, 'customize')}
              variant={editable ? 'default' : 'filled'}
            >
              Customize
            </Button>
          )}
          {editable && (
            <Button component={Link} to={templatePath(shelf, template, 'edit')}>
              Edit
            </Button>
          )}
        </>
      }
    >
      <Versions shelf={shelf} template={template} />
      <div className={classes.columns}>
        <div>
          <Panel title="Text">
            <TemplateText template={template} />
            {editable && (
              <QuietButton
                className={classes.start}
                icon={original ? IconArrowBackUp : IconTrash}
                onClick={() => setRemoving(true)}
              >
                {original ? 'Restore the original' : 'Remove'}
              </QuietButton>
            )}
          </Panel>
          {hasSwitch && <AutomaticPanel shelf={shelf} template={template} />}
        </div>
        <TemplatePreview content={template} agentEmail={shelf.agentEmail} />
      </div>
      {editable && isRemoving && (
        <RemoveDialog shelf={shelf} template={template} scope={editable} onClose={() => setRemoving(false)} />
      )}
    </Page>
  );
}

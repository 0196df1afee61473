import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import type { Named } from '#domain/identity/display-name.ts';
import type { TemplateScope } from '#domain/messages/templates/in-force.ts';
import { agentOptions } from '#web/shared/session/teams.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { Choice } from '#web/shared/ui/choice.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { usePageActions } from '#web/shared/ui/page-actions.ts';
import { Panel } from '#web/shared/ui/panel.tsx';
import type { ListedTemplate } from './api.ts';
import { newPath, TEAM_PARAM, templatePath } from './paths.ts';
import {
  capitalized,
  describeAddressees,
  originalOf,
  type Shelf,
  VERSION_NAMES,
  versionsOf,
} from './shelf.ts';
import classes from './templates.module.css';

function Row({ shelf, template }: { shelf: Shelf; template: ListedTemplate }): ReactNode {
  const { name, to, automatic, in_force } = template;
  const [inForce = template] = versionsOf(shelf, template);
  const original = originalOf(shelf, template);
  return (
    <li>
      <div>
        <h3>
          <Link to={templatePath(shelf, template)}>{name}</Link>
        </h3>
        <p>To {describeAddressees(to)}</p>
      </div>
      <div className={classes.badges}>
        {automatic && (
          <Badge tone={automatic.paused ? 'yellow' : 'green'}>
            {automatic.paused ? 'Automatic sending paused' : 'Sent without review'}
          </Badge>
        )}
        {in_force && original && <Badge tone="blue">Replaces {VERSION_NAMES[original.scope]}</Badge>}
        {!in_force && <Badge tone="grey">Replaced by {VERSION_NAMES[inForce.scope]}</Badge>}
      </div>
    </li>
  );
}

export function TemplateList({ shelf, agents }: { shelf: Shelf; agents: readonly Named[] }): ReactNode {
  const [, setParams] = useSearchParams();
  const { templates, team, brokerage } = shelf;
  usePageActions([{ label: 'New template', icon: IconPlus, to: newPath(shelf) }]);

  function panel(scope: TemplateScope, title: string, aside: string): ReactNode {
    const own = templates.filter((template) => template.scope === scope);
    return (
      own.length > 0 && (
        <Panel title={title} aside={aside} flush>
          <ul className={classes.list}>
            {own.map((template) => (
              <Row key={template.template_id} shelf={shelf} template={template} />
            ))}
          </ul>
        </Panel>
      )
    );
  }

  return (
    <Page
      title="Templates"
      lead="Messages that fill in each contract's names and dates. Write your own or your team's, or customize a built-in one."
      actions={
        <Button component={Link} to={newPath(shelf)} leftSection={<IconPlus size={16} aria-hidden />}>
          New template
        </Button>
      }
    >
      {agents.length > 0 && (
        <Choice
          className={classes.team}
          label="Team"
          data={agentOptions(agents)}
          value={shelf.agentEmail}
          onChange={(agent) => setParams({ [TEAM_PARAM]: agent }, { replace: true })}
        />
      )}
      {panel(
        'person',
        'Your Own Templates',
        agents.length > 0 ? 'For all of your agents' : 'Your team does not have these',
      )}
      {team && panel('team', "The Team's Templates", `${capitalized(team)} can use and change these`)}
      {brokerage &&
        panel('brokerage', "The Brokerage's Templates", `The brokers of ${brokerage.name} change these`)}
      {panel('built-in', 'Built-in Templates', 'Everyone starts with these')}
    </Page>
  );
}

import { randomUUID } from 'node:crypto';
import { changeSignature } from '#domain/messages/signature.ts';
import type { LibraryName } from '#domain/messages/templates/library.ts';
import { saveTemplate } from '#domain/messages/templates/save-template.ts';
import type { Template } from '#domain/messages/templates/template.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import type { WorkerDependencies } from '#workers/dependencies.ts';
import { BROKER } from './brokerage-people.ts';
import { AGENT, COORDINATOR } from './office.ts';
import type { Stage } from './stage.ts';

const INSPECTION_DAY: Omit<Template, 'id'> = {
  name: 'What to expect at the inspection',
  to: ['buyers'],
  subject: '{{address}}: what to expect at your inspection',
  body: [
    '{{greeting}}',
    'The inspection takes about three hours. Please come for the last half hour, when the inspector goes through what they found.',
    'Every report is long, even for a new home. Read the summary first, then call {{agent_name}} to choose what to ask for. Our deadline is {{due.inspection}}.',
    '{{link}}',
  ].join('\n\n'),
};

const CONGRATULATIONS: Template = {
  id: 'congratulations',
  name: 'Congratulations',
  to: ['clients'],
  subject: 'Congratulations: {{address}} has closed',
  body: [
    '{{greeting}}',
    'The sale of {{full_address}} closed on {{closed_on}}. Congratulations from all of us at the office.',
    'Keep your closing statement for tax time. Should you ever need a copy of a document from your file, just ask.',
  ].join('\n\n'),
};

/** A team's own template, a brokerage's version of a built-in one, and a signature. All are made up. */
export async function seedTemplates(deps: WorkerDependencies, stage: Stage): Promise<void> {
  const at = deps.clock();
  const save = (email: string, name: LibraryName, template: Template): Promise<void> =>
    stage.onLibrary({ email, at, name }, (library) => saveTemplate(library, name, template, null));

  await save(AGENT.email, { scope: 'team', owner: AGENT.email }, { id: randomUUID(), ...INSPECTION_DAY });
  const { own } = await affiliationOf(deps, BROKER.email);
  if (!own) throw new Error('The demo has no brokerage.');
  await save(BROKER.email, { scope: 'brokerage', owner: own.id }, CONGRATULATIONS);
  const signature = `${COORDINATOR.name}\nTransaction coordinator\nWeekdays, 8 to 5`;
  await stage.onAccount({ email: COORDINATOR.email, at }, (account) => changeSignature(account, signature));
}

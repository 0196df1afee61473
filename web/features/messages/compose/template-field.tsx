import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { StepRecord } from '#domain/contracts/record.ts';
import { Choice } from '#web/shared/ui/choice.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import type { ListedTemplate } from '../templates/api.ts';
import classes from './compose.module.css';
import type { Writing } from './use-unsent.ts';

interface TemplateFieldProps {
  writing: Writing;
  templates: readonly ListedTemplate[];
  steps: readonly StepRecord[];
}

/** The template and the step. A template asks before it replaces anything that was typed. */
export function TemplateField({ writing, templates, steps }: TemplateFieldProps): ReactNode {
  const { template_id, step_id } = writing.unsent.message;
  const [offered, offer] = useState<ListedTemplate>();

  function apply(template: ListedTemplate | undefined): void {
    offer(undefined);
    if (template) writing.applyTemplate(template);
    else writing.change({ template_id: null });
  }

  return (
    <>
      <div className={classes.pair}>
        <Choice
          label="Template"
          data={[
            { value: '', label: 'None' },
            ...templates.map(({ template_id, name }) => ({ value: template_id, label: name })),
          ]}
          value={offered?.template_id ?? template_id ?? ''}
          onChange={(id) => {
            const template = templates.find((each) => each.template_id === id);
            (template && writing.hasTyping ? offer : apply)(template);
          }}
        />
        <Choice
          label="About the step"
          data={[
            { value: '', label: 'None' },
            ...steps.map(({ step_id, title }) => ({ value: step_id, label: title })),
          ]}
          value={step_id ?? ''}
          onChange={(id) => writing.chooseStep(id || null)}
        />
      </div>
      {offered && (
        <Notice kind="warning">
          “{offered.name}” would replace what you typed.
          <div className={classes.answers}>
            <Button size="xs" variant="default" onClick={() => offer(undefined)}>
              Keep my text
            </Button>
            <Button size="xs" variant="default" onClick={() => apply(offered)}>
              Replace it
            </Button>
          </div>
        </Notice>
      )}
    </>
  );
}

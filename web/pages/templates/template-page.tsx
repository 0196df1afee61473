import type { ReactNode } from 'react';
import { NewTemplate, OneTemplate } from '#web/features/messages/templates/open-template.tsx';
import { TemplatesGate } from '#web/features/messages/templates/templates-gate.tsx';

export function TemplatePage(): ReactNode {
  return <TemplatesGate>{(shelf) => <OneTemplate shelf={shelf} />}</TemplatesGate>;
}

export function NewTemplatePage(): ReactNode {
  return <TemplatesGate>{(shelf) => <NewTemplate shelf={shelf} />}</TemplatesGate>;
}

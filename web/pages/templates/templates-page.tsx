import type { ReactNode } from 'react';
import { TemplateList } from '#web/features/messages/templates/template-list.tsx';
import { TemplatesGate } from '#web/features/messages/templates/templates-gate.tsx';

export function TemplatesPage(): ReactNode {
  return <TemplatesGate>{(shelf, agents) => <TemplateList shelf={shelf} agents={agents} />}</TemplatesGate>;
}

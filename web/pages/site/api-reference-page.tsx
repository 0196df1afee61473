import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Introduction } from '#web/features/site/api-reference/introduction.tsx';
import { RouteList } from '#web/features/site/api-reference/route-list.tsx';
import { Page } from '#web/shared/ui/page.tsx';

export function ApiReferencePage(): ReactNode {
  return (
    <Page
      title="API Reference"
      lead={
        <p>
          <Link to="#routes">Every route</Link> of this server, from its{' '}
          <a href="/api/openapi.json">OpenAPI document</a>.
        </p>
      }
    >
      <Introduction />
      <RouteList />
    </Page>
  );
}

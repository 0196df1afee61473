import { type ComponentType, lazy, type ReactNode, Suspense, useState } from 'react';
import { useSession } from '#web/features/session/session.ts';
import { readSession } from '#web/features/session/storage.ts';
import { Loading } from '#web/ui/states.tsx';
import { Gate } from './gate.tsx';
import type { Access, LoadPage } from './routes.ts';

interface HomeProps {
  access: Access;
  Page: ComponentType;
  VisitorsPage: ComponentType;
}

function Home({ access, Page, VisitorsPage }: HomeProps): ReactNode {
  const session = useSession();
  // Someone whose session ends here goes to the login, which says why.
  const [cameAsVisitor] = useState(!session);
  return (
    <Suspense fallback={<Loading />}>
      {cameAsVisitor && !session ? (
        <VisitorsPage />
      ) : (
        <Gate access={access}>
          <Page />
        </Gate>
      )}
    </Suspense>
  );
}

const onDemand = (page: LoadPage): ComponentType => lazy(async () => ({ default: await page() }));

/** One address with two screens. Only the one that is to be shown is fetched. */
export async function loadHome(access: Access, page: LoadPage, visitorsPage: LoadPage): Promise<ReactNode> {
  const [Page, VisitorsPage] = readSession()
    ? [await page(), onDemand(visitorsPage)]
    : [onDemand(page), await visitorsPage()];
  return <Home access={access} Page={Page} VisitorsPage={VisitorsPage} />;
}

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

/** One address with two screens. Only the one that is needed now is fetched. */
export async function loadHome(access: Access, page: LoadPage, visitorsPage: LoadPage): Promise<ReactNode> {
  const later = (load: LoadPage): ComponentType => lazy(async () => ({ default: await load() }));
  return readSession() ? (
    <Home access={access} Page={await page()} VisitorsPage={later(visitorsPage)} />
  ) : (
    <Home access={access} Page={later(page)} VisitorsPage={await visitorsPage()} />
  );
}

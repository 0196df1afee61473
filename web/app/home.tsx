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
  if (cameAsVisitor && !session) return <VisitorsPage />;
  return (
    <Gate access={access}>
      <Suspense fallback={<Loading />}>
        <Page />
      </Suspense>
    </Gate>
  );
}

/** One address with two screens. A visitor does not fetch the one behind the login. */
export async function loadHome(
  access: Access,
  page: LoadPage,
  VisitorsPage: ComponentType,
): Promise<ReactNode> {
  const Page = readSession() ? await page() : lazy(async () => ({ default: await page() }));
  return <Home access={access} Page={Page} VisitorsPage={VisitorsPage} />;
}

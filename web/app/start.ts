// The entry. It holds little but the table of routes, so it arrives first, and asks for the screen's code and data
// while the app's own code is still on its way.
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { askEarly } from '#web/features/server/early-request.ts';
import { readSession } from '#web/features/session/storage.ts';
import { isNearExpiry } from '#web/features/session/tokens.ts';
import { routeAt } from './route-at.ts';

// zod would try `eval`, which the content policy forbids. This is z.config, without loading zod before a form needs it.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

const session = readSession();
const { access, page, visitorsPage, firstRequest, id } = routeAt(location.pathname);

void import('./main.tsx');

// The router asks again, and shows any failure.
(session || access === 'public' ? page : visitorsPage)?.().catch(() => {});

if (session && firstRequest && !isNearExpiry(session.idToken, Date.now()))
  askEarly(firstRequest(id), session.idToken);

// The first use of a time zone is slow on a phone, and costs nothing while the scripts download.
if (session) setTimeout(() => todayAt(new Date().toISOString(), 'America/New_York'));

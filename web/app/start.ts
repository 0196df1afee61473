// The entry. It holds little but the table of routes, so it arrives first. It shows a still, and asks for the screen's code
// and data while the app's own code is still on its way.
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { askEarly } from '#web/features/server/early-request.ts';
import { readSession } from '#web/features/session/storage.ts';
import { isNearExpiry } from '#web/features/session/tokens.ts';
import { giveWay } from './give-way.ts';
import { routeAt } from './route-at.ts';
import { showStill } from './show-still.ts';

// zod would try `eval`, which the content policy forbids. This is z.config, without loading zod before a form needs it.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

const session = readSession();
const { access, page, firstRequest, id } = routeAt(location.pathname);

showStill(session !== null);

/** Runs the chunks that the page names one by one. Imported together they would be one long task. */
async function loadApp(): Promise<void> {
  for (const { href } of document.querySelectorAll<HTMLLinkElement>('link[data-library]')) {
    await import(/* @vite-ignore */ href);
    await giveWay();
  }
  await import('./main.tsx');
}

void loadApp();

// The router asks again, and shows any failure. The landing page comes with the app.
if (session || access === 'public') page?.().catch(() => {});

if (session && firstRequest && !isNearExpiry(session.idToken, Date.now()))
  askEarly(firstRequest(id), session.idToken);

// The first use of a time zone is slow on a phone, and costs nothing while the scripts download.
if (session) setTimeout(() => todayAt(new Date().toISOString(), 'America/New_York'));

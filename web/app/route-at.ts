import { ROUTES, type Route } from './routes.ts';

/** The route that the router will choose, and the id in its address, before the router is loaded. */
export function routeAt(pathname: string): Partial<Route> & { id: string } {
  for (const route of ROUTES) {
    const found = new RegExp(`^${route.path.replace(':id', '([^/]+)')}/?$`).exec(pathname);
    if (found) return { ...route, id: found[1] ?? '' };
  }
  return { id: '' };
}

import { useLocation } from 'react-router-dom';

/** The state of a link to a contract, so that its Back link returns to this list with these filters. */
export function useWayBack(label = 'Back to the List'): { back: { to: string; label: string } } {
  const { pathname, search } = useLocation();
  return { back: { to: pathname + search, label } };
}

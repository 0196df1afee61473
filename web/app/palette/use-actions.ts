import {
  IconCalculator,
  IconCircleX,
  IconContrast,
  IconLogout,
  IconMailFast,
  IconSwitchHorizontal,
  IconTrash,
  IconUser,
} from '@tabler/icons-react';
import { useState } from 'react';
import { useDispatch } from 'react-redux';
import { useNavigate } from 'react-router-dom';
import { displayNames } from '#domain/identity/display-name.ts';
import { useLogout } from '#web/shared/session/logout.tsx';
import { agentChosen, needsAgent, type Session, worksOnContracts } from '#web/shared/session/session.ts';
import { useAgentsQuery } from '#web/shared/session/teams.ts';
import { type Action, pageActions } from '#web/shared/ui/page-actions.ts';
import { useToggleTheme } from '#web/shared/ui/theme/theme-switch.tsx';
import { menuFor } from '../menu.ts';

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether each typed word begins a word of the label. */
const isFoundBy = (text: string, { label }: Action): boolean =>
  wordsOf(text).every((typed) => wordsOf(label).some((word) => word.startsWith(typed)));

/** The actions that match the text: first those of the page that is open, then the places, then the rest. */
export function useActions(session: Session, text: string): Action[] {
  const [ofPage] = useState(pageActions);
  const [dispatch, navigate, toggleTheme, logOut] = [
    useDispatch(),
    useNavigate(),
    useToggleTheme(),
    useLogout(),
  ];
  const agents = useAgentsQuery(undefined, { skip: session.role !== 'Transaction Coordinator' }).data ?? [];
  const nameOf = displayNames(agents);

  const lists: Action[] = [{ label: 'Cancelled Contracts', icon: IconCircleX, to: '/cancelled-contracts' }];
  if (worksOnContracts(session))
    lists.push({ label: 'Deleted Contracts', icon: IconTrash, to: '/deleted-contracts' });

  return [
    ...ofPage,
    ...menuFor(session).flat(),
    ...(needsAgent(session) ? [] : lists),
    ...(worksOnContracts(session)
      ? [{ label: 'Weekly Updates', icon: IconMailFast, to: '/weekly-updates' }]
      : []),
    ...agents.map(({ email }) => ({
      label: `Work for ${nameOf(email)}`,
      icon: IconSwitchHorizontal,
      run(): void {
        dispatch(agentChosen(email));
        navigate('/');
      },
    })),
    { label: 'Deadline Calculator', icon: IconCalculator, to: '/calculator' },
    { label: 'Account', icon: IconUser, to: '/account' },
    { label: 'Switch between light and dark', icon: IconContrast, run: toggleTheme },
    { label: 'Logout', icon: IconLogout, run: logOut },
  ].filter((action) => isFoundBy(text, action));
}

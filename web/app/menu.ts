import {
  IconArchive,
  IconBuilding,
  IconCalendarMonth,
  IconChartBar,
  IconCreditCard,
  IconFileImport,
  IconFolders,
  IconHome,
  IconInbox,
  IconInfoCircle,
  IconListDetails,
  IconPlus,
  IconShare,
  IconSwitchHorizontal,
  IconTemplate,
  IconUsers,
  type TablerIcon,
} from '@tabler/icons-react';
import { needsAgent, type Session, worksOnContracts } from '#web/shared/session/session.ts';

export interface MenuEntry {
  label: string;
  to: string;
  icon: TablerIcon;
  shown(session: Session): boolean;
  /** The link stays highlighted on every page whose path starts with its own. */
  section?: boolean;
}

const always = (): boolean => true;
const isAgent = ({ role }: Session): boolean => role === 'Agent';
const isCoordinator = ({ role }: Session): boolean => role === 'Transaction Coordinator';
const isClient = (session: Session): boolean => !worksOnContracts(session);
const hasLists = (session: Session): boolean => !needsAgent(session);
const worksForOneAgent = (session: Session): boolean => worksOnContracts(session) && hasLists(session);

const GROUPS: MenuEntry[][] = [
  [
    { label: 'Today', to: '/today', icon: IconInbox, shown: worksOnContracts },
    { label: 'All Files', to: '/files', icon: IconFolders, shown: worksOnContracts },
    { label: 'Calendar', to: '/calendar', icon: IconCalendarMonth, shown: worksOnContracts },
    { label: 'Add Contract', to: '/add-contract', icon: IconPlus, shown: worksOnContracts },
  ],
  [
    { label: 'Open', to: '/', icon: IconHome, shown: hasLists },
    { label: 'Closed', to: '/closed-contracts', icon: IconArchive, shown: hasLists },
    { label: 'Calendar', to: '/calendar', icon: IconCalendarMonth, shown: isClient },
    { label: 'Select Agent', to: '/select-agent', icon: IconSwitchHorizontal, shown: isCoordinator },
  ],
  [
    { label: 'Reports', to: '/reports', icon: IconChartBar, shown: worksForOneAgent, section: true },
    { label: 'Brokerage', to: '/brokerage', icon: IconBuilding, shown: isAgent, section: true },
    { label: 'Plans', to: '/plans', icon: IconListDetails, shown: worksOnContracts, section: true },
    { label: 'Templates', to: '/templates', icon: IconTemplate, shown: worksOnContracts, section: true },
    { label: 'Import', to: '/import', icon: IconFileImport, shown: worksForOneAgent },
  ],
  [
    { label: 'Manage Users', to: '/sub/add-users', icon: IconUsers, shown: isAgent },
    { label: 'Subscriptions', to: '/sub', icon: IconCreditCard, shown: isAgent },
    { label: 'About', to: '/about', icon: IconInfoCircle, shown: always },
    { label: 'Share', to: '/invitation', icon: IconShare, shown: always },
  ],
];

/** The sidebar's links for someone, in groups, the most used first. */
export function menuFor(session: Session): MenuEntry[][] {
  return GROUPS.map((group) => group.filter(({ shown }) => shown(session))).filter(
    ({ length }) => length > 0,
  );
}

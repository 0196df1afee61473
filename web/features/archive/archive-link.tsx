import { IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import classes from './archive.module.css';

export function ArchiveLink(): ReactNode {
  return (
    <Link to="/deleted-contracts" className={`${classes.link} no-print`}>
      <IconTrash size={16} aria-hidden />
      Deleted contracts
    </Link>
  );
}

import { createContext } from 'react';

/** True inside a page that is kept out of sight, with its typing, until its user has logged in again. */
export const SetAside = createContext(false);

import type { ReactNode } from 'react';
import { type Address, formatLocality, formatStreet } from '#domain/places/address.ts';
import classes from './address-lines.module.css';

/** Two lines to the eye, and one address, comma and all, to a screen reader or the clipboard. */
export function AddressLines({ address }: { address: Address }): ReactNode {
  return (
    <>
      {formatStreet(address)}
      <span className={classes.comma}>, </span>
      <span className={classes.locality}>{formatLocality(address)}</span>
    </>
  );
}

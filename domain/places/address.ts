export interface Address {
  address: string;
  apartment: string | null;
  city: string;
  state: string;
  zipcode: string;
}

/** `88 W Example Ave, Unit 12B` */
export function formatStreet({ address, apartment }: Pick<Address, 'address' | 'apartment'>): string {
  if (!apartment) return address;
  return `${address}, Unit ${apartment.replace(/^(?:unit\b\.?|apt\b\.?|#)\s*/i, '') || apartment}`;
}

/** `Tempe, AZ 85281` */
export function formatLocality({
  city,
  state,
  zipcode,
}: Pick<Address, 'city' | 'state' | 'zipcode'>): string {
  return `${city}, ${state} ${zipcode}`;
}

/** `88 W Example Ave, Unit 12B, Tempe, AZ 85281` */
export function formatAddress(address: Address): string {
  return `${formatStreet(address)}, ${formatLocality(address)}`;
}

import type { Address } from '../../places/address.ts';
import { plainOf } from '../layout/text.ts';

/** Whether a form's text has the property's number and its street's name. Forms abbreviate the rest as they like. */
export function isAddressOf({ address }: Pick<Address, 'address'>, text: string): boolean {
  const [number = '', ...street] = address.split(' ').map(plainOf);
  const name = street.find(({ length }) => length > 2) ?? '';
  return text.split(' ').map(plainOf).includes(number) && plainOf(text).includes(name);
}

import { expect, test } from 'vitest';
import { created } from '../contracts/testing/scenario.ts';
import { TIME_ZONE_NAMES } from './time-zones.ts';
import { suggestZone } from './zip-zones.ts';

test.each([
  ['Clint', 'TX', '79836', 'Mountain'],
  ['Clint', 'TX', '79836-1234', 'Mountain'],
  ['Van Horn', 'TX', '79855', 'Central'],
  ['Tullahoma', 'TN', '37388', 'Central'],
  ['Chattanooga', 'TN', '37419', 'Eastern'],
  ['Columbia', 'KY', '42728', 'Central'],
  ['Tell City', 'IN', '47586', 'Central'],
  ['Indianapolis', 'IN', '46204', 'Eastern'],
  ['Iron River', 'MI', '49935', 'Central'],
  ['Lemmon', 'SD', '57638', 'Mountain'],
  ['Ogallala', 'NE', '69153', 'Mountain'],
  ['Port St. Joe', 'FL', '32456', 'Eastern'],
  ['Window Rock', 'AZ', '86515', 'Mountain'],
  ['Flagstaff', 'AZ', '86004', 'Arizona'],
  ['Mesquite', 'NV', '89024', 'Pacific'],
  ['West Wendover', 'NV', '89883', 'Mountain'],
  ['Adak', 'AK', '99546', 'Aleutian'],
  ['an unassigned code of El Paso', 'TX', '79900', 'Mountain'],
  ['an unassigned area', 'TX', '00000', 'Central'],
  ["another state's code", 'CO', '10001', 'Mountain'],
])('%s, %s %s is on %s time', (_town, state, zipcode, name) => {
  expect(TIME_ZONE_NAMES[suggestZone(state, zipcode)]).toBe(name);
});

test('a new contract and a corrected ZIP code take it, and no other edit moves a stored zone', () => {
  const contract = created({ state: 'TX', zipcode: '79836' });
  expect(contract.record().time_zone).toBe('America/Denver');
  contract.edit({ zipcode: '79855' });
  expect(contract.record().time_zone).toBe('America/Chicago');

  const stored = created({ state: 'TX', zipcode: '79836', time_zone: 'America/Chicago' });
  stored.edit({ city: 'Clint', zipcode: '79836-1234' });
  expect(stored.record().time_zone).toBe('America/Chicago');
});

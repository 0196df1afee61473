import type { TimeZone } from './time-zones.ts';

interface State {
  code: string;
  name: string;
  zone: TimeZone;
  /** Where a state has two zones, the smaller one. */
  second?: TimeZone;
  /** The zone of a few towns, which is not worth asking everyone else in the state about. */
  pocket?: TimeZone;
}

const EASTERN = 'America/New_York';
const CENTRAL = 'America/Chicago';
const MOUNTAIN = 'America/Denver';
const PACIFIC = 'America/Los_Angeles';

export const STATES: readonly State[] = [
  { code: 'AL', name: 'Alabama', zone: CENTRAL, pocket: EASTERN },
  { code: 'AK', name: 'Alaska', zone: 'America/Anchorage', second: 'America/Adak' },
  { code: 'AZ', name: 'Arizona', zone: 'America/Phoenix', pocket: MOUNTAIN },
  { code: 'AR', name: 'Arkansas', zone: CENTRAL },
  { code: 'CA', name: 'California', zone: PACIFIC },
  { code: 'CO', name: 'Colorado', zone: MOUNTAIN },
  { code: 'CT', name: 'Connecticut', zone: EASTERN },
  { code: 'DE', name: 'Delaware', zone: EASTERN },
  { code: 'DC', name: 'District of Columbia', zone: EASTERN },
  { code: 'FL', name: 'Florida', zone: EASTERN, second: CENTRAL },
  { code: 'GA', name: 'Georgia', zone: EASTERN },
  { code: 'HI', name: 'Hawaii', zone: 'Pacific/Honolulu' },
  { code: 'ID', name: 'Idaho', zone: MOUNTAIN, second: PACIFIC },
  { code: 'IL', name: 'Illinois', zone: CENTRAL },
  { code: 'IN', name: 'Indiana', zone: EASTERN, second: CENTRAL },
  { code: 'IA', name: 'Iowa', zone: CENTRAL },
  { code: 'KS', name: 'Kansas', zone: CENTRAL, second: MOUNTAIN },
  { code: 'KY', name: 'Kentucky', zone: EASTERN, second: CENTRAL },
  { code: 'LA', name: 'Louisiana', zone: CENTRAL },
  { code: 'ME', name: 'Maine', zone: EASTERN },
  { code: 'MD', name: 'Maryland', zone: EASTERN },
  { code: 'MA', name: 'Massachusetts', zone: EASTERN },
  { code: 'MI', name: 'Michigan', zone: EASTERN, second: CENTRAL },
  { code: 'MN', name: 'Minnesota', zone: CENTRAL },
  { code: 'MS', name: 'Mississippi', zone: CENTRAL },
  { code: 'MO', name: 'Missouri', zone: CENTRAL },
  { code: 'MT', name: 'Montana', zone: MOUNTAIN },
  { code: 'NE', name: 'Nebraska', zone: CENTRAL, second: MOUNTAIN },
  { code: 'NV', name: 'Nevada', zone: PACIFIC, second: MOUNTAIN },
  { code: 'NH', name: 'New Hampshire', zone: EASTERN },
  { code: 'NJ', name: 'New Jersey', zone: EASTERN },
  { code: 'NM', name: 'New Mexico', zone: MOUNTAIN },
  { code: 'NY', name: 'New York', zone: EASTERN },
  { code: 'NC', name: 'North Carolina', zone: EASTERN },
  { code: 'ND', name: 'North Dakota', zone: CENTRAL, second: MOUNTAIN },
  { code: 'OH', name: 'Ohio', zone: EASTERN },
  { code: 'OK', name: 'Oklahoma', zone: CENTRAL },
  { code: 'OR', name: 'Oregon', zone: PACIFIC, second: MOUNTAIN },
  { code: 'PA', name: 'Pennsylvania', zone: EASTERN },
  { code: 'RI', name: 'Rhode Island', zone: EASTERN },
  { code: 'SC', name: 'South Carolina', zone: EASTERN },
  { code: 'SD', name: 'South Dakota', zone: CENTRAL, second: MOUNTAIN },
  { code: 'TN', name: 'Tennessee', zone: CENTRAL, second: EASTERN },
  { code: 'TX', name: 'Texas', zone: CENTRAL, second: MOUNTAIN },
  { code: 'UT', name: 'Utah', zone: MOUNTAIN },
  { code: 'VT', name: 'Vermont', zone: EASTERN },
  { code: 'VA', name: 'Virginia', zone: EASTERN },
  { code: 'WA', name: 'Washington', zone: PACIFIC },
  { code: 'WV', name: 'West Virginia', zone: EASTERN },
  { code: 'WI', name: 'Wisconsin', zone: CENTRAL },
  { code: 'WY', name: 'Wyoming', zone: MOUNTAIN },
  { code: 'AS', name: 'American Samoa', zone: 'Pacific/Pago_Pago' },
  { code: 'GU', name: 'Guam', zone: 'Pacific/Guam' },
  { code: 'MP', name: 'Northern Mariana Islands', zone: 'Pacific/Guam' },
  { code: 'PR', name: 'Puerto Rico', zone: 'America/Puerto_Rico' },
  { code: 'VI', name: 'U.S. Virgin Islands', zone: 'America/Puerto_Rico' },
];

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const BY_LETTERS = new Map(
  STATES.flatMap((state) => [state.code, state.name].map((text) => [lettersOf(text), state] as const)),
);

/** Finds a state by its code or its name, in any letter case. */
export function findState(text: string): State | undefined {
  return BY_LETTERS.get(lettersOf(text));
}

export function zonesOf(stateCode: string): TimeZone[] {
  const state = findState(stateCode);
  if (!state) return [];
  return state.second ? [state.zone, state.second] : [state.zone];
}

/** The zone of a state that has no other anywhere. In any other state it takes the ZIP code to tell. */
export function onlyZoneOf(stateCode: string): TimeZone | undefined {
  const state = findState(stateCode);
  return state?.second || state?.pocket ? undefined : state?.zone;
}

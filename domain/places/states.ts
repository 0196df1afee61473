import type { TimeZone } from './time-zones.ts';

export interface State {
  code: string;
  name: string;
  zone: TimeZone;
  /** Where a state has two zones: the smaller one, and how most of its ZIP codes begin. */
  second?: { zone: TimeZone; zips: string[] };
}

const EASTERN = 'America/New_York';
const CENTRAL = 'America/Chicago';
const MOUNTAIN = 'America/Denver';
const PACIFIC = 'America/Los_Angeles';

export const STATES: readonly State[] = [
  { code: 'AL', name: 'Alabama', zone: CENTRAL },
  {
    code: 'AK',
    name: 'Alaska',
    zone: 'America/Anchorage',
    second: { zone: 'America/Adak', zips: ['99546', '99547'] },
  },
  { code: 'AZ', name: 'Arizona', zone: 'America/Phoenix' },
  { code: 'AR', name: 'Arkansas', zone: CENTRAL },
  { code: 'CA', name: 'California', zone: PACIFIC },
  { code: 'CO', name: 'Colorado', zone: MOUNTAIN },
  { code: 'CT', name: 'Connecticut', zone: EASTERN },
  { code: 'DE', name: 'Delaware', zone: EASTERN },
  { code: 'DC', name: 'District of Columbia', zone: EASTERN },
  { code: 'FL', name: 'Florida', zone: EASTERN, second: { zone: CENTRAL, zips: ['324', '325'] } },
  { code: 'GA', name: 'Georgia', zone: EASTERN },
  { code: 'HI', name: 'Hawaii', zone: 'Pacific/Honolulu' },
  { code: 'ID', name: 'Idaho', zone: MOUNTAIN, second: { zone: PACIFIC, zips: ['835', '838'] } },
  { code: 'IL', name: 'Illinois', zone: CENTRAL },
  {
    code: 'IN',
    name: 'Indiana',
    zone: EASTERN,
    second: { zone: CENTRAL, zips: ['463', '464', '476', '477'] },
  },
  { code: 'IA', name: 'Iowa', zone: CENTRAL },
  { code: 'KS', name: 'Kansas', zone: CENTRAL, second: { zone: MOUNTAIN, zips: ['67735'] } },
  {
    code: 'KY',
    name: 'Kentucky',
    zone: EASTERN,
    second: { zone: CENTRAL, zips: ['420', '421', '422', '423', '424'] },
  },
  { code: 'LA', name: 'Louisiana', zone: CENTRAL },
  { code: 'ME', name: 'Maine', zone: EASTERN },
  { code: 'MD', name: 'Maryland', zone: EASTERN },
  { code: 'MA', name: 'Massachusetts', zone: EASTERN },
  {
    code: 'MI',
    name: 'Michigan',
    zone: EASTERN,
    second: { zone: CENTRAL, zips: ['49801', '49858', '49938'] },
  },
  { code: 'MN', name: 'Minnesota', zone: CENTRAL },
  { code: 'MS', name: 'Mississippi', zone: CENTRAL },
  { code: 'MO', name: 'Missouri', zone: CENTRAL },
  { code: 'MT', name: 'Montana', zone: MOUNTAIN },
  { code: 'NE', name: 'Nebraska', zone: CENTRAL, second: { zone: MOUNTAIN, zips: ['693'] } },
  { code: 'NV', name: 'Nevada', zone: PACIFIC, second: { zone: MOUNTAIN, zips: ['89883'] } },
  { code: 'NH', name: 'New Hampshire', zone: EASTERN },
  { code: 'NJ', name: 'New Jersey', zone: EASTERN },
  { code: 'NM', name: 'New Mexico', zone: MOUNTAIN },
  { code: 'NY', name: 'New York', zone: EASTERN },
  { code: 'NC', name: 'North Carolina', zone: EASTERN },
  { code: 'ND', name: 'North Dakota', zone: CENTRAL, second: { zone: MOUNTAIN, zips: ['586'] } },
  { code: 'OH', name: 'Ohio', zone: EASTERN },
  { code: 'OK', name: 'Oklahoma', zone: CENTRAL },
  { code: 'OR', name: 'Oregon', zone: PACIFIC, second: { zone: MOUNTAIN, zips: ['979'] } },
  { code: 'PA', name: 'Pennsylvania', zone: EASTERN },
  { code: 'RI', name: 'Rhode Island', zone: EASTERN },
  { code: 'SC', name: 'South Carolina', zone: EASTERN },
  { code: 'SD', name: 'South Dakota', zone: CENTRAL, second: { zone: MOUNTAIN, zips: ['577'] } },
  {
    code: 'TN',
    name: 'Tennessee',
    zone: CENTRAL,
    second: { zone: EASTERN, zips: ['373', '374', '376', '377', '378', '379'] },
  },
  { code: 'TX', name: 'Texas', zone: CENTRAL, second: { zone: MOUNTAIN, zips: ['799', '885'] } },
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
  return state.second ? [state.zone, state.second.zone] : [state.zone];
}

/** Zone borders do not follow ZIP codes exactly, so where `zonesOf` gives two, a form should ask. */
export function suggestZone(stateCode: string, zipcode: string): TimeZone | undefined {
  const state = findState(stateCode);
  return state?.second?.zips.some((start) => zipcode.startsWith(start)) ? state.second.zone : state?.zone;
}

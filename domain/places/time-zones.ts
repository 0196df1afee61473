/** The zones that a US property can lie in, each with the name that people use for it. */
export const TIME_ZONE_NAMES = {
  'America/New_York': 'Eastern',
  'America/Chicago': 'Central',
  'America/Denver': 'Mountain',
  'America/Phoenix': 'Arizona',
  'America/Los_Angeles': 'Pacific',
  'America/Anchorage': 'Alaska',
  'America/Adak': 'Aleutian',
  'Pacific/Honolulu': 'Hawaii',
  'America/Puerto_Rico': 'Atlantic',
  'Pacific/Guam': 'Chamorro',
  'Pacific/Pago_Pago': 'Samoa',
} as const;

export type TimeZone = keyof typeof TIME_ZONE_NAMES;

export const TIME_ZONES = Object.keys(TIME_ZONE_NAMES) as TimeZone[];

import { z } from 'zod';

/** Normalizes a zone's name. Offsets such as +05:00 are rejected, since they have no daylight saving. */
function zoneNamed(name: string): string | null {
  if (!/^[A-Za-z]/.test(name)) return null;
  try {
    const known = new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
    // The runtime answers some current names with older ones, such as Asia/Calcutta for Asia/Kolkata.
    return known.toLowerCase() === name.toLowerCase() ? known : name;
  } catch {
    return null;
  }
}

const NO_SUCH_ZONE = 'Choose a time zone such as America/Phoenix';

/** Any IANA zone, not only those that a property can lie in. */
export const anyTimeZone = z
  .string(NO_SUCH_ZONE)
  .max(64, { error: NO_SUCH_ZONE, abort: true })
  .refine((name) => zoneNamed(name) !== null, NO_SUCH_ZONE)
  .overwrite((name) => zoneNamed(name) ?? name);

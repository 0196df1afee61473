/** The time zone of the viewer's own device. */
export const browserZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;

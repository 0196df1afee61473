/** An address may hold ? or &, which would otherwise add headers to the message. */
export const mailLink = (email: string): string => `mailto:${encodeURIComponent(email).replace('%40', '@')}`;

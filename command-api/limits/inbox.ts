/** Most providers deliver `a.b+c@` to `ab@`, so those spellings share one limit. */
export const inboxOf = (email: string): string => email.replace(/\+.*@/, '@').replace(/\.(?=.*@)/g, '');

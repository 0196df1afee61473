/** Most providers deliver `a.b+c@` to `ab@`, so those spellings count as one. */
export const inboxOf = (email: string): string => email.replace(/\+.*@/, '@').replace(/\.(?=.*@)/g, '');

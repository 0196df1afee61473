const PRODUCT_WORDS = ['closingcountdown', 'countdownclosing'];

let common: Promise<Set<string>> | undefined;

/** About 49,000 passwords from breaches, in lower case. They are loaded at first use, to keep the start quick. */
async function loadCommon(): Promise<Set<string>> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  return new Set(dictionary['passwords-common']);
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, '');

/** Whether a password is a common one, or only the product's name or the user's address with digits and signs. */
export async function isGuessable(password: string, email: string): Promise<boolean> {
  common ??= loadCommon();
  return (
    [...PRODUCT_WORDS, lettersOf(email)].includes(lettersOf(password)) ||
    (await common).has(password.toLowerCase())
  );
}

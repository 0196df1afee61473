export const WIRING =
  'This looks like wiring instructions: it has a bank routing number and an account number, or a link to them. E-mail is how closing funds get stolen, so they are never sent from here. Have your client call the title company on a number they already know';

/** The Federal Reserve districts, the thrifts' and the electronic numbers, and travellers' cheques. */
const ROUTING_FORM = /^(?:0\d|1[0-2]|2[1-9]|3[0-2]|6[1-9]|7[0-2]|80)\d{7}$/;
const CHECK_WEIGHTS = [3, 7, 1, 3, 7, 1, 3, 7, 1];

function isRoutingNumber(digits: string): boolean {
  const sum = CHECK_WEIGHTS.reduce((total, weight, place) => total + weight * Number(digits[place]), 0);
  return ROUTING_FORM.test(digits) && sum > 0 && sum % 10 === 0;
}

/** A ZIP+4, a phone number, a date or an amount. */
const EVERYDAY =
  /(?<![\d-])(?:\d{5}-\d{4}|(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-]\d{4}|\+\d[\d ().-]{6,18}\d|\$ ?\d[\d,.]{0,14})(?![\d-])/g;
/** A bank's word for a number, and as much of that number as has gone before. */
const BANK_LABEL =
  /\b(?:routing|aba|rtn|transit|account|acct?|a\/c|checking|savings)(?:number|no)?\b\D{0,25}[\d ._\p{Pd}]*$/iu;
/** The name of another kind of number. One in 25 of those with nine digits is a routing number by chance. */
const OTHER_LABEL =
  /\b(?:parcel|apn|pin|tax|loan|n?mls|licen[sc]e|lic|dre|order|policy|case|file|tracking|escrow(?= (?:number|no\b|#)))(?: (?:number|no|id))?(?: is)?[\s:#.]*[a-z]{0,3}-?$/i;
const NUMBER = /\d+(?:[ \t._\p{Pd}]{1,3}\d+)*/gu;

const SHORTEST_ACCOUNT = 6;
const SHORTEST_LABELLED_ACCOUNT = 4;

const follows = (label: RegExp, text: string, at: number): boolean =>
  label.test(text.slice(Math.max(0, at - 80), at));

/** Whether some neighbouring groups of digits make a routing number. */
function holdsRoutingNumber(groups: readonly string[]): boolean {
  return groups.some((_, start) => {
    let digits = '';
    for (let next = start; next < groups.length && digits.length < CHECK_WEIGHTS.length; next++)
      digits += groups[next];
    return isRoutingNumber(digits);
  });
}

/** Whether the text has a valid routing number and another number that could be an account, however they are spaced. */
function hasBankNumbers(plain: string): boolean {
  const text = plain.replace(EVERYDAY, (found, at: number, whole: string) =>
    follows(BANK_LABEL, whole, at) ? found : '*',
  );
  const numbers = [...text.matchAll(NUMBER)].map(({ 0: found, index }) => {
    const groups = found.split(/\D+/);
    const digits = groups.join('');
    const { length } = digits;
    const isOfBank = follows(BANK_LABEL, text, index);
    return {
      digits,
      isOfBank,
      isOfOtherKind: follows(OTHER_LABEL, text, index),
      hasRouting: holdsRoutingNumber(groups),
      mayBeAccount: length >= (isOfBank ? SHORTEST_LABELLED_ACCOUNT : SHORTEST_ACCOUNT),
    };
  });
  const namesAccount = numbers.some(({ isOfBank, mayBeAccount }) => isOfBank && mayBeAccount);
  const routing = numbers.filter(
    ({ hasRouting, isOfOtherKind }) => hasRouting && (namesAccount || !isOfOtherKind),
  );
  return (
    routing.some(({ digits }) => digits.length >= CHECK_WEIGHTS.length + SHORTEST_LABELLED_ACCOUNT) ||
    routing.some((bank) => numbers.some(({ digits, mayBeAccount }) => mayBeAccount && digits !== bank.digits))
  );
}

const INSTRUCTIONS =
  /wir(?:e|ing)[\W_]*(?:transfer[\W_]*)?(?:instr|info|details)|instructions[\W_]*for[\W_]*wir(?:e|ing)/i;
/** The words of a sentence that lead up to a web address. */
const BEFORE_LINK = /(?:https?:\/\/|www\.)(?<=([^.!?\n]{0,160})\s{0,4}(?:https?:\/\/|www\.))/gi;
const ADVICE = /\b(?:never|fraud|scam|fake|false)/i;

const linksToInstructions = (plain: string): boolean =>
  [...plain.matchAll(BEFORE_LINK)].some(([, words = '']) => INSTRUCTIONS.test(words) && !ADVICE.test(words));

export function looksLikeWiring(typed: string): boolean {
  const plain = typed.normalize('NFKC').replace(/[\p{Default_Ignorable_Code_Point}\p{M}]/gu, '');
  return hasBankNumbers(plain) || linksToInstructions(plain);
}

/** A document's content is not read, but its name can give it away. A wire fraud advisory passes. */
export const isNamedAsWiring = (name: string): boolean => INSTRUCTIONS.test(name);

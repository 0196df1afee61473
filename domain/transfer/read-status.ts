import type { ContractStatus } from '../contracts/contract.ts';
import { type Reading, read } from '../input/read/reading.ts';
import { readPlainStatus } from './keywords.ts';
import { anyOf, wordsOf } from './words.ts';

const saysCancelled =
  anyOf(`cancel* canc cancld cnl cncl* cnx cxl* terminat* term termd termed trm fell fallen fallthr*
  fallout dead withdr* wdn wth wthd wd releas* rescind* resciss* void* lost bust* dft bom failed aborted`);
const saysClosed = anyOf('closed cls clsd cld clo clos sold sld settled funded recorded won complete* done');
const saysPending =
  anyOf(`pend* pnd* pen pdg conting* ctg ctgt cntg condition* stc uc ucb uag auc ccbs active act
  actv escrow backup* bkup option inspect* apprais* financ* underwrit* attorney diligence kick* bump* ratified
  accepted binding executed firm open closing ctc awaiting waiting processing progress title loan`);
const isUndecided = anyOf(`archiv* expir* exp inactive delet* hold off temp* lease* rent* pre coming
  out longer former* ex was ended over lapsed denied declined rejected fail* back dropped left exit*`);
const isDoubt = anyOf('pend* conting* condition* stc subject request* possibl* maybe may if soon');
const isFiller =
  anyOf(`contract deal file sale escrow transaction offer status buyer seller mutual* by is was has been
  through thru out apart and paid`);

const STILL_OPEN =
  /\b(?:(?:kick|knock|bump) out|back ups?|under (?:contract|agreement)|in contract|to (?:be )?closed?|not (?:yet )?(?:closed|sold))\b/;
const OTHER_WORDS_FOR_CANCELLED =
  /\b(?:fall(?:s|ing)? (?:through|thru|out)|(?:backed|pulled|dropped) out|walked away|back on (?:the )?market|did not close)\b/;

// Too short to be read inside other text. C is left out: it is Closed in one system, and Contingent in the next.
const CODES = new Map<string, ContractStatus>([
  ...['P', 'A', 'U', 'AC', 'AI', 'AU', 'AO', 'AK', 'PS', 'OP'].map((code) => [code, 'Pending'] as const),
  ...['S', 'CL', 'SD'].map((code) => [code, 'Closed'] as const),
  ...['W', 'CAN', 'CX', 'FT'].map((code) => [code, 'Cancelled'] as const),
]);

function statusOf(text: string): ContractStatus | undefined {
  const phrase = wordsOf(text)
    .filter((word) => !/\d/.test(word))
    .join(' ');
  const words = phrase.replace(OTHER_WORDS_FOR_CANCELLED, 'cancelled').replace(STILL_OPEN, 'open').split(' ');
  const endings = words.filter((word) => saysCancelled(word) || saysClosed(word));
  if (words.includes('not')) return undefined;
  if (endings.length === 0)
    return words.some(saysPending) && !words.some(isUndecided) ? 'Pending' : undefined;

  // "Cancelled - inspection" has ended and "Inspection cancelled" has not, and "Sold, pending" may be either.
  const others = words.filter((word) => !endings.includes(word) && !isFiller(word));
  const leads =
    words[0] === endings[0] && (/^(?:closed|cancell?ed)$/.test(words[0] ?? '') || !others.some(isDoubt));
  if (others.length > 0 && !leads) return undefined;
  return endings.some(saysCancelled) ? 'Cancelled' : 'Closed';
}

/** By its stem or its usual code, such as PND or SLD. "Archived" and "Expired" do not say whether the deal closed. */
export function readStatus(text: string): Reading<ContractStatus> {
  const plain = readPlainStatus(text);
  if (plain.ok) return plain;
  const status = CODES.get(text.toUpperCase().replace(/\W/g, '')) ?? statusOf(text);
  return status ? read(status) : plain;
}

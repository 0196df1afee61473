import type { Match, Target } from './headings.ts';
import { anyOf, wordsOf } from './words.ts';

/** A heading has this meaning if it has a word from each list in `needs`, and no others but those that it `allows`. */
interface Meaning {
  target: Target;
  needs: string[];
  allows?: string;
  /** Used only if no clearer heading exists. */
  vague?: boolean;
  /** Takes precedence over the plain heading, as an amended closing date does. */
  supersedes?: boolean;
}

const GLUE = 'of the for or and at on in is was yn';
const DATE = 'date dates dt day datetime';
const DEAL = 'contract deal transaction txn file sale sales purchase escrow loop agreement psa';
const PLACE = 'property prop site subject address addr location physical situs home';
const STREET = 'street st str road';
const DIRECTION = 'dir direction directional compass';
const CLOSING = 'closing close closes coe settlement settle settles';
const CLOSED = 'closed settled sold';
const EXPECTED = `est estimat* expect* exp project* proj forecast* anticipat* sched* target* plan* propos* tentativ*
  agreed current due deadline`;
export const REVISED = 'revis* amend* new extend* extension updat* resched* adjusted latest';
const ACCEPTED = 'accept* ratif* execut* effective binding mutual* mec';
const PRICE = 'price amount amt value volume';
const ABOUT_CLOSING = `${DATE} ${DEAL} ${CLOSING} ${CLOSED}`;

const MEANINGS: Meaning[] = [
  {
    target: 'closing_date',
    needs: [REVISED, `${CLOSING} closed`],
    allows: `${ABOUT_CLOSING} ${EXPECTED}`,
    supersedes: true,
  },
  { target: 'closing_date', needs: [EXPECTED, `${CLOSING} ${CLOSED}`], allows: ABOUT_CLOSING },
  { target: 'closed_on', needs: ['actual* act', `${CLOSING} ${CLOSED}`], allows: ABOUT_CLOSING },
  { target: 'closed_on', needs: [CLOSED, DATE], allows: `${ABOUT_CLOSING} recorded funded won` },
  { target: 'closing_date', needs: [CLOSING], allows: `${DATE} ${DEAL} final` },
  { target: 'closed_on', needs: ['recorded recording', DATE], allows: 'deed', vague: true },
  {
    target: 'contract_acceptance_date',
    needs: [ACCEPTED],
    allows: `${DATE} ${DEAL} offer final fully agreed`,
  },
  { target: 'contract_acceptance_date', needs: ['under', 'contract agreement'], allows: `${DATE} went` },
  {
    target: 'contract_acceptance_date',
    needs: ['contract psa pending pended pend uc', `${DATE} signed`],
    allows: `${DEAL} went start`,
    vague: true,
  },
  { target: 'cancelled_on', needs: ['cancel* terminated fell'], allows: `${DATE} ${DEAL} through thru out` },
  {
    target: 'sale_price',
    needs: [PRICE, 'sale sales sold selling purchase contract closed accepted agreed'],
    allows: `${DEAL} final total gross current usd`,
  },
  {
    target: 'sale_price',
    needs: [PRICE, 'transaction txn deal property home settlement'],
    allows: 'final total gross usd',
    vague: true,
  },
  { target: 'earnest_money', needs: ['earnest emd'], allows: 'money deposit amount amt initial total usd' },
  { target: 'street_direction', needs: ['postdir*'], allows: `${STREET} ${PLACE}` },
  {
    target: 'street_direction',
    needs: [DIRECTION, 'post suffix sfx suf suff after trailing'],
    allows: `${STREET} ${PLACE}`,
  },
  {
    target: 'street_prefix',
    needs: [`${DIRECTION} predir*`],
    allows: `${STREET} ${PLACE} pre prefix pfx before leading point`,
  },
  { target: 'street_prefix', needs: [STREET, 'prefix pfx'], allows: PLACE },
  {
    target: 'street_suffix',
    needs: [STREET, 'suffix sfx suf suff type designat*'],
    allows: `${PLACE} post name`,
  },
  { target: 'street_number', needs: [`${STREET} house hse civic address addr`, 'number'], allows: PLACE },
  { target: 'street_name', needs: [STREET, 'name nm'], allows: PLACE },
  {
    target: 'apartment',
    needs: ['unit apt apartment suite ste'],
    allows: `${PLACE} number id condo space`,
  },
  {
    target: 'apartment',
    needs: ['condo flat space spc townhome townhouse residence villa door', 'number'],
    allows: PLACE,
  },
  { target: 'apartment', needs: ['address addr street line', '2'], allows: `${PLACE} ${STREET}` },
  {
    target: 'locality',
    needs: ['city town', 'state st'],
    allows: `${PLACE} zip zipcode postal code`,
  },
  { target: 'city', needs: ['city town municipality'], allows: `${PLACE} name postal township village` },
  {
    target: 'city',
    needs: ['city town municipality township locality'],
    allows: `${PLACE} name code area`,
    vague: true,
  },
  {
    target: 'state',
    needs: ['state province prov'],
    allows: `${PLACE} name code cd abbr* region territory us`,
  },
  { target: 'zipcode', needs: ['zip zipcode postal postcode'], allows: `${PLACE} code cd post 5 us` },
  {
    target: 'address',
    needs: ['address addr'],
    allows: `${PLACE} ${DEAL} ${STREET} full complete formatted line 1`,
  },
  {
    target: 'side',
    needs: ['side sides represent* rep repping'],
    allows: `${DEAL} we our my i who which are client agent agency party type buyer seller buy sell list listing`,
  },
  { target: 'side', needs: ['client customer agency', 'type role kind'], allows: 'our my' },
  { target: 'side', needs: ['role'], allows: `${DEAL} our my agent`, vague: true },
  {
    target: 'contract_status',
    needs: ['status stat'],
    allows: `${DEAL} mls current code name closing property`,
  },
  {
    target: 'contract_status',
    needs: ['stage phase outcome result disposition'],
    allows: `${DEAL} current pipeline name`,
    vague: true,
  },
  { target: 'deal_kind', needs: ['lease rent rental'], allows: `${DEAL} type` },
  {
    target: 'deal_kind',
    needs: ['type subtype class category kind'],
    allows: `${DEAL} property prop listing list sub mls record business`,
  },
  {
    target: 'agent',
    needs: ['agent agents realtor'],
    allows: 'name full our assigned primary lead email e mail address',
  },
];

const TESTS = MEANINGS.map(({ needs, allows = '', ...meaning }) => ({
  ...meaning,
  needs: needs.map(anyOf),
  isAllowed: anyOf([GLUE, allows, ...needs].join(' ')),
}));

// Ranks after every exact synonym. A superseding heading ranks before those, but after the user's choice.
const FIRST_RANK = 100_000;
const SUPERSEDING_RANK = -0.5;

// Words for other dated things that may have "closing" in their name.
const isAboutSomethingElse =
  anyOf(`orig* previous prior old initial list* offer cost* disclos* cd statement* gift*
  doc* packag* fee* commission* check paid pay* fund* wire* sent receiv* order* review* remind* letter* email* call*
  survey* pre post after before from until since days clear loan lender mortgage financ* inspect* apprais* title
  option hoa repair* walk* lease* rent* possess* contingen* buyer seller other creat* modif* enter* last first sign*
  appoint* appt anniversary bid* task* confirm* expir* lock* insur* warrant* referral* audit* approv*`);
const [isClosing, isClosed, isDate] = [anyOf(CLOSING), anyOf('closed'), anyOf('date dt')];

/** Infers the target of a heading that is not a listed synonym, from its words. */
export function meaningOf(heading: string): Match | undefined {
  const words = wordsOf(heading);
  const index = TESTS.findIndex(
    ({ needs, isAllowed }) => needs.every((need) => words.some(need)) && words.every(isAllowed),
  );
  const found = TESTS[index];
  if (found) {
    const rank = found.supersedes ? SUPERSEDING_RANK : FIRST_RANK + index;
    return { target: found.target, rank, lastResort: found.vague ?? false };
  }
  const namesClosing = words.some((word) => isClosing(word) || isClosed(word));
  return namesClosing && words.some(isDate) && !words.some(isAboutSomethingElse)
    ? { target: 'closing_date', rank: FIRST_RANK + TESTS.length, lastResort: true }
    : undefined;
}

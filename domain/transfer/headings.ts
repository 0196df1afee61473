import { EDITABLE_CARDS, type EditableCard } from '../contracts/party.ts';
import { ROW_HEADINGS } from './columns.ts';
import { DEADLINE_FIELDS } from './deadlines.ts';
import { meaningOf } from './heading-meaning.ts';

/** What a column can be matched to: a field, or a part of one. */
export const TARGET_LABELS = {
  ...ROW_HEADINGS,
  street_number: 'Street number',
  street_prefix: 'Direction before the street',
  street_name: 'Street name',
  street_suffix: 'Street suffix',
  street_direction: 'Direction after the street',
  building_or_lot: 'Building or lot',
  locality: 'City, state and ZIP',
  zip_plus_4: 'ZIP+4',
  buyer_first_name: 'Buyer first name',
  buyer_last_name: 'Buyer last name',
  seller_first_name: 'Seller first name',
  seller_last_name: 'Seller last name',
  client_name: 'Client name',
  client_first_name: 'Client first name',
  client_last_name: 'Client last name',
  client_email: 'Client email',
  client_phone: 'Client phone',
  agent: 'Agent',
  deal_kind: 'Sale or lease',
};

export type Target = keyof typeof TARGET_LABELS;

export const TARGETS = Object.keys(TARGET_LABELS) as Target[];

const DATE_TARGETS: readonly (Target | null)[] = [
  'contract_acceptance_date',
  'closing_date',
  'closed_on',
  'cancelled_on',
];

export const holdsDates = (target: Target | null): boolean => DATE_TARGETS.includes(target);

export const holdsDeadlines = (target: Target | null): boolean =>
  target === 'other_deadlines' ||
  target === 'possible_deadlines' ||
  DEADLINE_FIELDS.some((field) => field === target);

export interface Match {
  target: Target;
  /** Of several columns for one field, the lowest-ranked that has a value is used. */
  rank: number;
  /** "Price" and "Contract Date" may be the listing's, so they are ignored if a clearer heading exists. */
  lastResort: boolean;
}

/** The heading of the column added for statuses that a sheet gives in its section titles. */
export const TITLES_HEADING = 'Status from titles';

const list = (names: string): string[] => names.split(/,\s*/);

const dated = (events: string): string[] =>
  list(events).flatMap((event) => [
    `${event} date`,
    event,
    `date ${event}`,
    `date of ${event}`,
    `${event} on`,
  ]);

const ofProperty = (parts: string): string[] => list(parts).flatMap((part) => [part, `property ${part}`]);

const PARTY_WORDS: Record<EditableCard['role'], string> = {
  buyer: 'buyer, buyers, buyer 1, purchaser, purchasers',
  co_buyer: 'co-buyer, buyer 2, second buyer',
  seller: 'seller, sellers, seller 1',
  co_seller: 'co-seller, seller 2, second seller',
  txn_coordinator: 'transaction coordinator, coordinator, TC',
  loan_officer: 'loan officer, LO, lender, lender contact, mortgage company',
  title_company: 'title company, title co, title, title contact, escrow company, escrow/title, title/escrow',
};

const ofParty = (role: EditableCard['role'], parts: string): string[] =>
  list(PARTY_WORDS[role]).flatMap((party) => list(parts).map((part) => `${party} ${part}`));

// Exact synonyms. Other headings match by the meaning of all their words. So List Price, Listing Date,
// Original Closing Date and Agreement Date, which in RESO is the listing's, match nothing.
const SYNONYMS: [Target, string[]][] = [
  [
    'address',
    ofProperty(
      'address, street address, full address, unparsed address, address 1, address line 1, addr, street, street 1',
    ),
  ],
  ['address', list('property, subject property, site address, listing address, premises')],
  [
    'apartment',
    ofProperty('unit, unit #, apt, apt #, apartment, apartment #, apt/unit, unit/apt, apt/suite'),
  ],
  ['apartment', list('unit/suite, suite, suite #, space #, address 2, address line 2')],
  ['street_number', ofProperty('street #, house #, street number numeric, st #')],
  ['street_prefix', ofProperty('street dir prefix, street direction, direction, pre direction, dir')],
  ['street_name', ofProperty('street name')],
  ['street_suffix', ofProperty('street suffix, street type')],
  ['street_direction', ofProperty('street dir suffix, post direction')],
  ['city', ofProperty('city, town, city/town, postal city, municipality')],
  ['state', ofProperty('state, state or province, state/prov, state/province, state code, st')],
  ['zipcode', ofProperty('zip, zip code, postal code, zip/postal code, zip/postal, postcode, postal')],
  ['zip_plus_4', list('postal code plus 4, zip plus 4')],
  ['locality', list('city/state/zip, city/st/zip, city state and zip, city/state')],
  ['time_zone', list('zone, tz')],
  ['side', list('representing, represents, we represent, representation, our side, buyer/seller side')],
  [
    'contract_acceptance_date',
    dated(`contract acceptance, acceptance, accepted, contract accepted, offer accepted, offer acceptance,
      mutual acceptance, mutual, MEC, contract agreement, binding agreement, effective, contract effective,
      ratified, ratification, fully executed, executed, execution, purchase contract, under contract`),
  ],
  [
    'closing_date',
    dated(`revised closing, new closing, extended closing, revised COE, new COE, extended COE, closing, close,
      COE, close of escrow, escrow closing, escrow close, settlement, scheduled closing, scheduled close,
      estimated closing, estimated close, est closing, est close, est COE, expected closing, expected close,
      projected closing, projected close, anticipated closing, target closing, target close, closes,
      proposed closing, tentative closing, contract closing, est settlement, scheduled settlement`),
  ],
  ['closing_date', list('closing deadline, close by, closing day, closing date/time, closing date & time')],
  ['closed_on', dated('actual closing, actual close, actual COE, closed')],
  ['closed_on', list('closed at, sold date, date sold, sold on')],
  ['cancelled_on', dated('cancelled, canceled, cancellation, cancelation, cancel, terminated, termination')],
  ['cancelled_on', list('dead date')],
  [
    'sale_price',
    list(`sales price, purchase price, purchase/sale price, close price, closed price, closing price, sold price,
      price sold, selling price, contract price, final price, accepted price, purchase amount, sale amount,
      contract amount, contract sales price, agreed price, sold for, SP`),
  ],
  [
    'earnest_money',
    list('earnest money amount, earnest money deposit, earnest, EMD, EMD amount, EM, deposit'),
  ],
  ['mls_number', list('MLS, MLS ID, ML #, listing ID, listing #')],
  ['escrow_number', list('escrow file #, title file #, GF #')],
  ['financing', list('financing type, buyer financing, loan type, type of financing, cash/loan')],
  ['hoa', list('HOA YN, association YN')],
  [
    'contract_status',
    list(`contract status, transaction status, loop status, deal status, file status, sale status, escrow status,
      standard status, normalized listing status, RETS status, MLS status, listing status, stage, deal stage,
      current status, ${TITLES_HEADING}`),
  ],
  [
    'cancellation_reason',
    list('cancel reason, reason cancelled, reason for cancellation, termination reason'),
  ],
  ...EDITABLE_CARDS.flatMap(({ role, name, email, phone }): [Target, string[]][] => [
    [name, ofParty(role, 'name, , names, full name')],
    [email, ofParty(role, 'email, email address, emails')],
    [phone, ofParty(role, 'phone, phone #, cell, cell phone, mobile, mobile phone, telephone, tel')],
  ]),
  ['buyer_first_name', ofParty('buyer', 'first name, first')],
  ['buyer_last_name', ofParty('buyer', 'last name, last')],
  ['seller_first_name', ofParty('seller', 'first name, first')],
  ['seller_last_name', ofParty('seller', 'last name, last')],
];

const LAST_RESORTS: [Target, string[]][] = [
  ['sale_price', ['price']],
  [
    'contract_acceptance_date',
    list(
      'contract date, date of contract, UC date, pending date, date pending, agreement of sale date, PSA date',
    ),
  ],
  ['address', list('loop name, transaction name, file name, deal name, location')],
];

// Dotloop puts a section before each heading, and people add a unit or a format after it.
const SECTION = /^(?:property address|property|contract dates|contract info|financials) \/ /i;
const REMARK =
  /[([] ?(?:\$|usd|in dollars|required|optional|full|est\.?|estimated|scheduled|coe|y\/n|[dmy]+[/.-][dmy]+[/.-][dmy]+) ?[)\]]|\busd$/gi;
const THOUSANDS =
  /(?:[([] ?|\s|(?=\$))(?:in )?(?:\$ ?|usd )?(?:'?000'?s?|k|thousands)(?: of dollars)? ?[)\]]?$/i;
const MAX_HEADING_LENGTH = 100;

/** As under Price ($000), where 450 is $450,000. */
export const isInThousands = (heading: string): boolean =>
  heading.length <= MAX_HEADING_LENGTH && THOUSANDS.test(heading.trim());

function keyOf(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .trim()
    .replace(SECTION, '')
    .replace(/^(sales?|sold|contract|purchase|closed?|agreed) ?\$$/, '$1 price')
    .replace(REMARK, '')
    .replace(/#|\b(?:no|num|nbr)\b/g, 'number')
    .replace(/\bdt\b/, 'date')
    .replace('+', 'plus')
    .replace(/[^a-z0-9]/g, '');
}

const MATCHES = new Map<string, Match>();

function learn(names: [Target, string[]][], lastResort = false): void {
  for (const [target, headings] of names) {
    for (const key of headings.map(keyOf))
      if (!MATCHES.has(key)) MATCHES.set(key, { target, rank: MATCHES.size, lastResort });
  }
}

// A revised closing date outranks even our own heading.
learn(SYNONYMS.filter(([target]) => target === 'closing_date'));
// Deadline columns are matched later, by their cells.
learn(
  TARGETS.filter((target) => !holdsDeadlines(target)).map((target) => [
    target,
    [TARGET_LABELS[target], target],
  ]),
);
learn(SYNONYMS);
learn(LAST_RESORTS, true);

const SOMEONE_ELSES = /^(?:co-?)?(?:buyer|seller|purchaser|client|agent|lender|title|mailing|office)/i;
const THE_LISTINGS = /^(?:list|asking|original)/i;
// Under "Listing", these are the listing agreement's.
const ANY_AGREEMENTS = /^(?:date (?:of )?)?(?:contract|effective|executed|execution)(?: date)?$/i;
export const PLACE: readonly Target[] = [
  'address',
  'apartment',
  'building_or_lot',
  'city',
  'state',
  'zipcode',
  'zip_plus_4',
  'locality',
];

const named = (heading: string): Match | undefined =>
  MATCHES.get(keyOf(heading)) ?? meaningOf(heading.trim().replace(SECTION, '').replace(REMARK, ''));

function lookUp(heading: string): Match | undefined {
  if (!isInThousands(heading)) return named(heading);
  const match = named(heading.trim().replace(THOUSANDS, ''));
  return match?.target === 'sale_price' || match?.target === 'earnest_money' ? match : undefined;
}

/** `group` is what stands above the heading, as "Buyer" does above "Name" and "Email". */
export function matchHeading(heading: string, group = ''): Match | undefined {
  if (heading.length > MAX_HEADING_LENGTH || group.length > MAX_HEADING_LENGTH) return undefined;
  const alone = lookUp(heading);
  if (!group) return alone;
  const together = lookUp(`${group} ${heading}`);
  if (together || !alone) return together;
  const isOthers = SOMEONE_ELSES.test(group) && PLACE.includes(alone.target);
  const isListings = THE_LISTINGS.test(group) && (alone.lastResort || ANY_AGREEMENTS.test(heading));
  return isOthers || isListings ? undefined : alone;
}

/** A bare Email or Phone, as this person's. */
export function matchContact({ role, email, phone }: EditableCard, heading: string): Match | undefined {
  const match = matchHeading(`${list(PARTY_WORDS[role])[0]} ${heading}`);
  return match?.target === email || match?.target === phone ? match : undefined;
}

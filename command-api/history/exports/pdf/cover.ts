import { formatDate, formatTime } from '#domain/calendar/format.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { labelOf as roleOf } from '#domain/contracts/party.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { formatValue, labelOf } from '#domain/history/change-wording.ts';
import type { Value } from '#domain/history/entry.ts';
import { formatPhone } from '#domain/phone.ts';
import { formatLocality, formatStreet } from '#domain/places/address.ts';
import { LIGHT } from '#workers/outbox/palette.ts';
import { LOGO_SHAPES } from '../../../http/logo.ts';
import type { Exported } from '../exported.ts';
import { headingFont } from './fonts.ts';
import { type Block, BODY, type Column, FULL, LEFT, type Sheet, SMALL, STRONG, WIDTH } from './sheet.ts';

const FAULTS_SHOWN = 6;

function drawLogo({ doc }: Sheet, size: number): void {
  doc
    .save()
    .translate(LEFT, doc.y)
    .scale(size / 64);
  doc.roundedRect(0, 0, 64, 64, 16).fill(LIGHT.accent);
  doc.path(LOGO_SHAPES.ring).lineWidth(4.5).lineCap('round').stroke(LIGHT.paper);
  doc.circle(19.2, 15.3, 3.1).fill(LOGO_SHAPES.dotColor);
  doc.path(LOGO_SHAPES.house).fill(LIGHT.paper);
  doc.restore();
}

export function writeTitle(sheet: Sheet, { contract, by, at }: Exported): void {
  const { doc } = sheet;
  drawLogo(sheet, 24);
  doc.y += 4;
  sheet.row([
    [{ x: LEFT + 32, width: 200 }, [[{ ...BODY, font: 'display', size: 13 }, 'Closing Countdown']]],
    [{ ...FULL, align: 'right' }, [[{ ...STRONG, size: 11, color: LIGHT.accent }, 'Contract history']]],
  ]);
  doc.y += 22;
  const street = formatStreet(contract);
  sheet.write(street, { ...BODY, font: headingFont(street), size: 22 });
  sheet.write(formatLocality(contract), { ...BODY, size: 11 });
  doc.y += 2;
  const when = formatInstant(at, contract.time_zone);
  sheet.write(`Exported by ${by} on ${when}, at version ${contract.version}.`, { ...SMALL, size: 8.5 });
  doc.y += 10;
}

export function writeCheck(sheet: Sheet, { check, leftOut = [] }: Exported): void {
  const { doc } = sheet;
  const { events } = check;
  const faults = [...check.faults, ...leftOut];
  const intact = faults.length === 0;
  const more = faults.length - FAULTS_SHOWN;
  const [verdict, ...details] = intact
    ? [
        'No alteration found',
        `${events === 1 ? 'The one event' : `All ${events.toLocaleString('en-US')} events`} matched the hash chain when this was exported. A PDF has no signature of its own. In the zip export, the signed JSON beside it holds its hash, and can be checked without the server. Compare its fingerprint and last hash with those at the foot of each page.`,
      ]
    : [
        check.intact
          ? 'The history is intact, but not every document is'
          : 'This history was altered after it was recorded',
        ...faults.slice(0, FAULTS_SHOWN),
        ...(more > 0 ? [`The JSON export names ${more} more.`] : []),
      ];
  const block: Block = [
    { x: LEFT + 12, width: WIDTH - 24 },
    [
      [{ ...STRONG, size: 10, color: intact ? LIGHT.accent : LIGHT.late }, verdict],
      ...details.map((text): Block[1][number] => [{ ...BODY, size: 8.5 }, text]),
    ],
  ];
  doc
    .roundedRect(LEFT, doc.y, WIDTH, sheet.heightOf([block]) + 17, 6)
    .fill(intact ? LIGHT.tint : LIGHT.caution);
  doc.y += 10;
  sheet.row([block]);
  doc.y += 7;
}

/** Writes labelled values in a grid with `across` columns. */
function writeGrid(sheet: Sheet, across: number, cells: readonly Block[1][]): void {
  const pitch = WIDTH / across;
  for (let first = 0; first < cells.length; first += across) {
    const blocks = cells
      .slice(first, first + across)
      .map((cell, index): Block => [{ x: LEFT + index * pitch, width: pitch - 10 }, cell]);
    sheet.makeRoom(sheet.heightOf(blocks));
    sheet.row(blocks);
    sheet.doc.y += 6;
  }
}

function factsOf(contract: ContractRecord): Record<string, Value | undefined> {
  const { filing, cancellation } = contract;
  const isDeleted = contract.contract_archive_notes !== undefined;
  return {
    contract_status: `${contract.contract_status}${isDeleted ? ', deleted' : ''}`,
    contract_acceptance_date: contract.contract_acceptance_date,
    closing_date: contract.closing_date,
    closed_on: contract.closed_on,
    'cancellation.cancelled_on': cancellation?.cancelled_on,
    'cancellation.reason': cancellation?.reason,
    sale_price: contract.sale_price,
    earnest_money: contract.earnest_money,
    'cancellation.earnest_money': cancellation?.earnest_money,
    side: contract.side,
    mls_number: contract.mls_number,
    escrow_number: contract.escrow_number,
    'filing.brokerage_name': filing?.brokerage_name,
    'filing.file_number': filing?.file_number,
    'filing.review_state': filing?.review_state,
  };
}

function reviewerOf({ filing, time_zone }: ContractRecord): Block[1] {
  const review = filing?.review;
  if (!review) return [];
  const by = filing.review_state === 'current' ? 'By' : 'Last reviewed by';
  return [
    [SMALL, `${by} ${review.by}`],
    [SMALL, formatInstant(review.at, time_zone)],
  ];
}

export function writeFacts(sheet: Sheet, contract: ContractRecord): void {
  sheet.heading('The contract as exported');
  const facts = Object.entries(factsOf(contract)).flatMap(([field, value = null]): Block[1][] => {
    const text = formatValue(field, value);
    return text === null
      ? []
      : [
          [
            [SMALL, labelOf(field)],
            [STRONG, text],
            ...(field === 'filing.review_state' ? reviewerOf(contract) : []),
          ],
        ];
  });
  writeGrid(sheet, 4, facts);
  sheet.heading('People');
  const agent = { name: contract.agent_name, email: contract.agent_email, phone: contract.agent_phone };
  const cards = [
    { ...agent, title: 'Agent' },
    ...contract.people.map((each) => ({ ...each, title: roleOf(each) })),
  ];
  const people = cards.map(({ title, name, email, phone }): Block[1] => {
    const [first = '', ...rest] = [name, email, phone && formatPhone(phone)].filter((part) => part !== null);
    return [[SMALL, title], [STRONG, first], ...rest.map((text): Block[1][number] => [SMALL, text])];
  });
  writeGrid(sheet, 3, people);
}

const STEP_COLUMNS: [string, Column][] = [
  ['No.', { x: LEFT, width: 22 }],
  ['Step', { x: LEFT + 24, width: 226 }],
  ['Due', { x: LEFT + 258, width: 108 }],
  ['Status', { x: LEFT + 372, width: 132 }],
];

export function writeSteps(sheet: Sheet, { steps }: ContractRecord): void {
  function writeHead(): void {
    sheet.row(STEP_COLUMNS.map(([name, column]) => [column, [[SMALL, name]]]));
    sheet.rule(1);
  }
  sheet.heading('Steps');
  writeHead();
  for (const { step, title, due_date, due_time, status, completed_on } of steps) {
    const due = `${formatDate(due_date)}${due_time ? `, ${formatTime(due_time)}` : ''}`;
    const cells = [String(step), title, due, completed_on ? `${status} ${formatDate(completed_on)}` : status];
    const blocks = STEP_COLUMNS.map(
      ([, column], index): Block => [column, [[{ ...BODY, size: 8.5 }, cells[index] ?? '']]],
    );
    if (sheet.makeRoom(sheet.heightOf(blocks))) writeHead();
    sheet.row(blocks);
    sheet.rule(1);
  }
}

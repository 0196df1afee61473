import { formatInstant } from '#domain/calendar/format-instant.ts';
import { firstValuesOf } from '#domain/history/change-wording.ts';
import { byCommand, type Command, throughKey, versionsOf, whoDid } from '#domain/history/entry.ts';
import { linesOfReading } from '#domain/history/tell-reading.ts';
import { formatAddress } from '#domain/places/address.ts';
import { TIME_ZONE_NAMES, type TimeZone } from '#domain/places/time-zones.ts';
import { LIGHT } from '#workers/outbox/palette.ts';
import type { Exported } from '../exported.ts';
import { writeCheck, writeFacts, writeSteps, writeTitle } from './cover.ts';
import {
  type Block,
  BODY,
  BOTTOM,
  FULL,
  LEFT,
  openSheet,
  type Sheet,
  SMALL,
  STRONG,
  WIDTH,
} from './sheet.ts';

type Paragraphs = Block[1];

const WHEN = { x: LEFT, width: 122 };
const WHAT = { x: LEFT + 130, width: WIDTH - 130 };
const SENTENCE = { ...BODY, above: 2.5 };
const NOTE = { ...SMALL, size: 8.5 };

/** A taller group is split across pages, rather than leaving much of a page empty. */
const KEPT_TOGETHER = 160;

function groupBlocks(group: Command, zone: TimeZone): Block[] {
  const [first] = group;
  const told = group.flatMap((entry): Paragraphs => {
    const lines: Paragraphs = [[SENTENCE, entry.sentence]];
    if (entry.type === 'ContractCreated') {
      for (const { label, value } of firstValuesOf(entry.changes)) lines.push([SMALL, `${label}: ${value}`]);
    }
    for (const line of linesOfReading(entry.reading)) lines.push([SMALL, line]);
    if (entry.text) lines.push([SMALL, entry.text]);
    if (entry.why) lines.push([NOTE, `Why: ${entry.why}`]);
    return lines;
  });
  const who = `${whoDid(first)}${first.acting_for ? `, for ${first.acting_for}` : ''}${throughKey(first)}`;
  return [
    [
      WHEN,
      [
        [{ ...BODY, size: 8 }, formatInstant(first.recorded_at, zone)],
        [SMALL, versionsOf(group)],
      ],
    ],
    [WHAT, [[STRONG, who], ...told]],
  ];
}

function writeHistory(sheet: Sheet, { entries, contract: { time_zone } }: Exported): void {
  sheet.heading('History');
  sheet.write(`Oldest first. Times are at the property, in ${TIME_ZONE_NAMES[time_zone]} time.`, NOTE);
  for (const group of byCommand(entries)) {
    const blocks = groupBlocks(group, time_zone);
    if (!sheet.makeRoom(Math.min(sheet.heightOf(blocks), KEPT_TOGETHER) + 12)) sheet.rule(4);
    sheet.row(blocks);
  }
}

function writeFooter(sheet: Sheet, { contract, check, key }: Exported, page: number, pages: number): void {
  const style = { ...SMALL, size: 6.5 };
  const facts = [
    ['Contract', contract.contract_id],
    ['Last hash', check.last_hash],
    ['Key fingerprint', key.signer.fingerprint],
  ] as const;
  sheet.doc.y = BOTTOM + 10;
  sheet.rule(3);
  sheet.row([
    [{ x: LEFT, width: 60 }, facts.map(([label]) => [style, label])],
    [{ x: LEFT + 58, width: 360 }, facts.map(([, value]) => [style, value])],
    [{ ...FULL, align: 'right' }, [[{ ...SMALL, color: LIGHT.ink }, `Page ${page} of ${pages}`]]],
  ]);
}

export async function toPdf(exported: Exported): Promise<Buffer> {
  const sheet = openSheet(`History of ${formatAddress(exported.contract)}`, new Date(exported.at));
  writeTitle(sheet, exported);
  writeCheck(sheet, exported);
  writeFacts(sheet, exported.contract);
  writeSteps(sheet, exported.contract);
  writeHistory(sheet, exported);
  return sheet.finish((page, pages) => writeFooter(sheet, exported, page, pages));
}

/** The guarantees that a run checks, in the order of its report. */
export const GUARANTEES = {
  lost: 'No acknowledged command is lost',
  twice: 'No command is applied twice, or in part',
  refused: 'No refused command appears',
  receipts: 'A reply names what the log holds, and a repeat gets the same reply',
  documents: 'Every document in the log can be downloaded, whole',
  numbers: "Each of a brokerage's contracts gets one file number, its own",
  views: 'The views equal a rebuild',
  chains: 'The chains verify',
  delivered: 'Every mail that is due is delivered, and no other',
  repeats: 'A mail is repeated only after a crash or a lost reply, with its Message-ID',
  feed: 'A program that follows the feed gets every change once, in order',
  webhooks: "A webhook's receiver verifies every change at least once, and gets no other",
  delayed: 'A message that sends itself is written once, after its wait',
  readings: 'A file that is read gives its own values',
  exports: 'Every export verifies, and agrees with the log',
  seals: 'Every seal is in the log, and finds no fault',
  calendars: 'A calendar that sends If-None-Match ends up current, and then gets 304',
  keys: 'An API key works from when it is made until it is revoked',
  backups: 'Every kept daily backup is whole, and the last one restores',
  recovery: 'It recovers unaided',
  crashes: 'No process of the product ends by itself, and no reply is a 500',
  overload: 'Overload gets 429 or 503',
  memory: 'Every server stays in bounded memory',
};

export interface Breach {
  guarantee: keyof typeof GUARANTEES;
  detail: string;
}

export const breach = (guarantee: Breach['guarantee'], detail: string): Breach => ({ guarantee, detail });

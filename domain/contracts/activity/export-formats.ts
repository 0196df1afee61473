export const EXPORT_FORMATS = ['json', 'csv', 'pdf', 'zip'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** `account` is the download of all of an agent's data. */
export type ExportKind = ExportFormat | 'account';

export const EXPORT_NAMES: Record<ExportKind, string> = {
  json: 'signed JSON',
  csv: 'CSV',
  pdf: 'PDF',
  zip: 'a zip of the PDF, the CSV, the signed JSON and the documents',
  account: "part of the account's data, with the documents",
};

export const EXPORT_FORMATS = ['json', 'csv', 'pdf', 'zip'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXPORT_NAMES: Record<ExportFormat, string> = {
  json: 'signed JSON',
  csv: 'CSV',
  pdf: 'PDF',
  zip: 'a zip of the PDF, the CSV, the signed JSON and the documents',
};

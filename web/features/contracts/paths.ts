export const DASHBOARD = { to: '/', label: 'Back to Dashboard' };

/** The state of a link to a contract's page, whose way back is then to Today as it was narrowed. */
export const fromToday = (search: string): { back: typeof DASHBOARD } => ({
  back: { to: `/today${search}`, label: 'Back to Today' },
});

export const detailsPath = ({ contract_id }: { contract_id: string }): string =>
  `/contract-details/${contract_id}`;

export const backToDetails = (contract: { contract_id: string }): { to: string; label: string } => ({
  to: detailsPath(contract),
  label: 'Back to Contract',
});

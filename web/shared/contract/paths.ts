export const DASHBOARD = { to: '/', label: 'Back to Dashboard' };

export const detailsPath = ({ contract_id }: { contract_id: string }): string =>
  `/contract-details/${contract_id}`;

export const backToDetails = (contract: { contract_id: string }): { to: string; label: string } => ({
  to: detailsPath(contract),
  label: 'Back to Contract',
});

export const planPath = ({ contract_id }: { contract_id: string }): string => `/contract-plan/${contract_id}`;

export const amendPath = ({ contract_id }: { contract_id: string }): string =>
  `/amend-contract/${contract_id}`;

export const introductionsPath = ({ contract_id }: { contract_id: string }): string =>
  `/contract-introductions/${contract_id}`;

/** The tabs of a contract's page, after its Timeline. */
export type ContractTab = 'notes' | 'documents' | 'people' | 'messages' | 'history';

export const tabPath = (contract: { contract_id: string }, tab: ContractTab): string =>
  `${detailsPath(contract)}/${tab}`;

export const QUEUE_PATH = '/brokerage/queue';

/** Says what changed, but carries no data: the browser refetches, subject to its current rights. */
export interface Notice {
  contract_ids: string[];
  /** A team, brokerage or subscription changed, or too many events were missed to list them. */
  everything: boolean;
  /** The listener has lost some access. Their stream ends after this notice. */
  access_ended: boolean;
}

export const NO_NEWS: Notice = { contract_ids: [], everything: false, access_ended: false };

export function merge(notice: Notice, news: Partial<Notice>): Notice {
  return {
    contract_ids: [...new Set([...notice.contract_ids, ...(news.contract_ids ?? [])])],
    everything: notice.everything || news.everything === true,
    access_ended: notice.access_ended || news.access_ended === true,
  };
}

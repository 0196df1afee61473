/** Says that something has changed, never what to: the browser asks again, with the rights that it has then. */
export interface Notice {
  contract_ids: string[];
  /** A team, brokerage or subscription changed, or too much was missed to name it. */
  everything: boolean;
  /** The listener can see less than before. Their stream ends after this notice. */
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

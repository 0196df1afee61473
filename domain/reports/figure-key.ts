// A key is `KIND` or `KIND:PART`. With `agent:ADDRESS:` in front, it counts only that agent's contracts.

export const keyOfAgent = (email: string, key: string): string => `agent:${email}:${key}`;

interface FigureKey {
  agent: string | undefined;
  /** Without the agent. */
  key: string;
  kind: string;
  part: string | undefined;
}

export function parseFigureKey(whole: string): FigureKey {
  const [, agent, key = '', kind = '', part] = /^(?:agent:([^:]+):)?(([^:]*)(?::(.*))?)$/s.exec(whole) ?? [];
  return { agent, key, kind, part };
}

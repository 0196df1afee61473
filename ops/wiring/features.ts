import { wireContracts } from './contracts.ts';
import type { Feature, Parts } from './feature.ts';
import { type IdentityFeature, wireIdentity } from './identity.ts';
import { type MailFeature, wireMail } from './mail.ts';
import { wireTeams } from './teams.ts';

export interface Features {
  identity: IdentityFeature;
  contracts: Feature;
  teams: Feature;
  mail: MailFeature;
}

/** The list of features. Each one's file here chooses its adapters from the settings. */
export async function wireFeatures(parts: Parts): Promise<Features> {
  const features = {
    identity: await wireIdentity(parts),
    contracts: wireContracts(parts, async () => {}),
    teams: wireTeams(parts),
  };
  return { ...features, mail: await wireMail(parts, Object.values(features)) };
}

import { wireAddressLookup } from './address-lookup.ts';
import { wireAmendments } from './amendments.ts';
import { wireBilling } from './billing.ts';
import { wireBrokerages } from './brokerages.ts';
import { wireContact } from './contact.ts';
import { wireContracts } from './contracts.ts';
import { wireDailyWork } from './daily-work.ts';
import { wireDocuments } from './documents.ts';
import type { Feature, Parts } from './feature.ts';
import { wireHistory } from './history.ts';
import { type IdentityFeature, wireIdentity } from './identity.ts';
import { wireImport } from './import.ts';
import { wireInvitations } from './invitations.ts';
import { type MailFeature, wireMail } from './mail.ts';
import { type OperationsFeature, wireOperations } from './operations.ts';
import { wirePeople } from './people.ts';
import { type RemindersFeature, wireReminders } from './reminders.ts';
import { type SetAsideFeature, wireSetAside } from './set-aside.ts';
import { wireTakeout } from './takeout.ts';
import { wireTeams } from './teams.ts';

/** All features by name. Those that other code reaches into are spelt out. */
export interface Features extends Record<string, Feature> {
  identity: IdentityFeature;
  reminders: RemindersFeature;
  operations: OperationsFeature;
  setAside: SetAsideFeature;
  mail: MailFeature;
}

/** The list of features. Each one's file here chooses its adapters from the settings. */
export async function wireFeatures(parts: Parts): Promise<Features> {
  const billing = await wireBilling(parts);
  const features = {
    identity: await wireIdentity(parts),
    billing,
    contracts: wireContracts(parts, billing.gate),
    amendments: wireAmendments(parts),
    history: wireHistory(parts),
    import: wireImport(parts, billing.gate),
    documents: wireDocuments(parts),
    dailyWork: wireDailyWork(parts),
    people: wirePeople(parts),
    takeout: wireTakeout(parts),
    teams: wireTeams(parts),
    brokerages: wireBrokerages(parts),
    addressLookup: wireAddressLookup(parts),
    contact: wireContact(parts),
    invitations: wireInvitations(parts),
    reminders: wireReminders(parts, () => mail.mailer),
    operations: wireOperations(parts),
  };
  const setAside = wireSetAside(parts, Object.values(features));
  const mail: MailFeature = await wireMail(parts, [...Object.values(features), setAside]);
  return { ...features, setAside, mail };
}

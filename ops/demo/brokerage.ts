import { randomUUID } from 'node:crypto';
import { exportOffice } from '#domain/audit/export/office-export.ts';
import type { Brokerage, BrokerageEvent } from '#domain/brokerages/brokerage.ts';
import {
  acceptInvitation,
  changeLogo,
  foundBrokerage,
  inviteMember,
  NOT_ITS_BROKER,
  removeMember,
} from '#domain/brokerages/membership.ts';
import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import type { Decision } from '#domain/decision.ts';
import { openAccount } from '#domain/identity/open-account.ts';
import { playStory } from './brokerage-deal.ts';
import {
  BROKER,
  BROKERAGE_NAME,
  CAREERS,
  FORMER_AGENT,
  FOUNDED_DAYS_AGO,
  INVITED_EMAIL,
  LEFT_DAYS_AGO,
} from './brokerage-people.ts';
import { STORIES } from './brokerage-stories.ts';
import { during } from './commands.ts';
import { TWO_ROOFS } from './logos.ts';
import { type Files, OFFICE_CHECKLIST } from './papers.ts';
import type { Stage } from './stage.ts';

/** Something that starts on a given day. Acts run oldest first, so that file numbers are in order. */
interface Act {
  daysAgo: number;
  play(): Promise<void>;
}

/** Two years of a brokerage: its founding, its members' coming and going, and their deals. */
export function brokerageActs(files: Files, stage: Stage, today: CalendarDate): Act[] {
  const id = randomUUID();
  const sceneOf = (email: string, daysAgo: number): { id: string; email: string; at: string } => ({
    id,
    email,
    at: during(addDays(today, -daysAgo), '09:30'),
  });
  const act = (
    daysAgo: number,
    email: string,
    decide: (brokerage: Brokerage) => Decision<BrokerageEvent>,
  ): Act => ({
    daysAgo,
    play: () =>
      stage.onBrokerage(sceneOf(email, daysAgo), (brokerage) =>
        brokerage ? decide(brokerage) : NOT_ITS_BROKER,
      ),
  });
  const invite = (daysAgo: number, email: string): Act =>
    act(daysAgo, BROKER.email, (brokerage) =>
      inviteMember(brokerage, { email, role: 'agent' }, BROKER.email),
    );

  return [
    {
      daysAgo: FOUNDED_DAYS_AGO,
      play: () =>
        stage.onBrokerage(sceneOf(BROKER.email, FOUNDED_DAYS_AGO), (existing) =>
          foundBrokerage(
            existing,
            { id, name: BROKERAGE_NAME, rules: OFFICE_CHECKLIST },
            { email: BROKER.email, bringing: [] },
          ),
        ),
    },
    ...CAREERS.flatMap(({ agent, joinedDaysAgo }): Act[] => {
      const scene = sceneOf(agent.email, joinedDaysAgo);
      return [
        invite(joinedDaysAgo + 1, agent.email),
        {
          daysAgo: joinedDaysAgo,
          play: () => stage.onAccount(scene, (account) => openAccount(account, { ...agent, asOf: scene.at })),
        },
        act(joinedDaysAgo, agent.email, (brokerage) =>
          acceptInvitation(brokerage, { email: agent.email, bringing: [] }),
        ),
      ];
    }),
    act(FOUNDED_DAYS_AGO - 1, BROKER.email, (brokerage) => changeLogo(brokerage, TWO_ROOFS, BROKER.email)),
    act(LEFT_DAYS_AGO, BROKER.email, (brokerage) =>
      removeMember(brokerage, FORMER_AGENT.email, BROKER.email, true),
    ),
    act(40, BROKER.email, (brokerage) =>
      exportOffice(brokerage, { from: addDays(today, -405), to: addDays(today, -41) }, BROKER.email),
    ),
    invite(1, INVITED_EMAIL),
    ...STORIES.map((story) => ({
      daysAgo: story.acceptedDaysAgo,
      play: () => playStory(files, stage, story, today),
    })),
  ];
}

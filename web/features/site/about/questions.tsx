import type { ReactNode } from 'react';
import { MAX_TEAM_SIZE } from '#domain/teams/team.ts';
import { HomeScreenHelp } from './home-screen-help.tsx';

export interface Question {
  /** The anchor that opens this question, as in /about#home-screen. */
  id: string;
  question: string;
  answer: ReactNode;
}

/** The FAQ. Keep its answers on rights in line with domain/contracts/rights.ts. `delivery` is a sentence on e-mail. */
export const questions = (delivery: string): Question[] => [
  {
    id: 'problems',
    question: 'What problems do realtors face?',
    answer: (
      <p>
        Between acceptance and closing, a purchase has a dozen deadlines and as many people who depend on
        them. The dates live in the contract, in calendars and in e-mail threads, and one that slips can put a
        deposit or the whole deal at risk.
      </p>
    ),
  },
  {
    id: 'help',
    question: 'How does Closing Countdown help?',
    answer: (
      <p>
        From an address and two dates it makes a timeline, on your state's plan or on 13 standard steps, and
        asks for the dates that only the contract can give. Everyone on the contract sees the days that are
        left, what is done and what is next. Always check the dates against the signed contract: that is what
        binds the parties.
      </p>
    ),
  },
  {
    id: 'roles',
    question: 'What roles are there?',
    answer: (
      <>
        <p>
          Six: Buyer, Seller, Buyer Agent, Seller Agent, Transaction Coordinator-Buyer and Transaction
          Coordinator-Seller.
        </p>
        <p>
          At login you choose among four: Agent, Transaction Coordinator, Buyer or Seller. The side is chosen
          on each contract. Your role only picks the view: what you may do depends on your e-mail address and
          its place on the contract.
        </p>
      </>
    ),
  },
  {
    id: 'editing',
    question: 'Who can create or edit a contract?',
    answer: (
      <p>
        The agent, and the up to {MAX_TEAM_SIZE} transaction coordinators whom the agent has added under
        Manage Users. An agent can limit a coordinator to the buyer side or the seller side. Naming someone as
        coordinator on a contract shows their contact card, but gives them no access.
      </p>
    ),
  },
  {
    id: 'owners',
    question: 'Who owns a contract?',
    answer: (
      <p>
        Its agent. A coordinator who creates a contract does so for an agent, and owns it with them for as
        long as they stay on that team.
      </p>
    ),
  },
  {
    id: 'viewing',
    question: 'Who can view a contract?',
    answer: (
      <p>
        The agent's team, and the buyers, sellers, loan officer and title company listed on it. Each registers
        with the e-mail address that is on the contract. They see steps and comments, but internal notes stay
        with the team, and with the broker if the contract is filed with a brokerage. Only the team sees its
        to-dos, and others see only the appointments that they are on. Taking an address off a contract ends
        its access at once.
      </p>
    ),
  },
  {
    id: 'messages',
    question: 'Who can write a message from a contract?',
    answer: (
      <p>
        The agent's team, and only to the people on it. Each reader gets a copy of their own, whose merge
        fields and documents hold only what they may see. The team and the broker can read what was sent.
        Every message names its verified sender, text that looks like wiring instructions is refused, and a
        reader can stop the e-mail.
      </p>
    ),
  },
  {
    id: 'completion',
    question: 'How is a contract completed?',
    answer: (
      <p>
        By itself, when every step is Completed or Not required. It then moves from Open to Closed. Reopen any
        step, and the contract opens again. Once its agent has left the brokerage that holds it, a closed or
        cancelled contract is read-only, unless a broker asks for a document.
      </p>
    ),
  },
  {
    id: 'deletion',
    question: 'Who can delete a contract?',
    answer: (
      <p>
        Only its owners. A deleted contract leaves everyone's lists and reminders. It is archived and not
        erased, so the record of what happened is kept, and its agent or broker can restore it.
      </p>
    ),
  },
  {
    id: 'reviews',
    question: 'Who decides which documents a file needs?',
    answer: (
      <p>
        In a brokerage, its brokers. They keep the checklist, approve or return each document, waive an item,
        and can put a file on hold. The team adds documents and sees what a broker wrote, and clients see none
        of that. Only a broker can withdraw a document that is approved or on hold.
      </p>
    ),
  },
  {
    id: 'seals',
    question: 'How can I tell that nobody has rewritten the history?',
    answer: (
      <p>
        Every day a brokerage's brokers are e-mailed a seal: a signed note of how each file's history stands.
        Drop an old one on the Audit page, and it names whatever was changed since. Only brokers make and
        check the brokerage's seals. An agent with no brokerage can ask for their own under Account.
      </p>
    ),
  },
  {
    id: 'auditors',
    question: 'What can an auditor see?',
    answer: (
      <p>
        Only what a broker gives them. A broker can export the brokerage's files, deleted ones included, with
        their histories, internal notes and documents, but no to-dos. The other brokers see that it was done.
      </p>
    ),
  },
  {
    id: 'keys',
    question: 'What can another program do with a key?',
    answer: (
      <p>
        At most what the key's maker can, and with a read key it changes nothing. A brokerage's key has only a
        broker's rights on the office's files. No key manages keys, teams, billing or sign-in, and History
        names the key beside each change.
      </p>
    ),
  },
  {
    id: 'notifications',
    question: 'How do notifications work?',
    answer: (
      <p>
        Once a day, each person on a contract or its agent's team gets one reminder of the open steps that are
        overdue, or due today or in the next two days. There is none when nothing is due, and each has a link
        to stop them. {delivery}
      </p>
    ),
  },
  {
    id: 'home-screen',
    question: "How do I add it to my phone's home screen?",
    answer: <HomeScreenHelp />,
  },
];

import type { StopReason } from '#domain/contracts/activity/activity.ts';
import { type Html, html } from '#workers/outbox/html.ts';
import { type HtmlPage, noticePage } from '../http/plain-page.ts';

const STYLE = `
form { margin-top: 24px; }
button { min-height: 44px; padding: 10px 20px; border: 1px solid var(--accent); border-radius: 8px;
  background: var(--accent); color: var(--onAccent); font: inherit; font-weight: 600; cursor: pointer; }
button.undo { background: none; color: var(--accent); }
.contract { padding: 14px 16px; border-radius: 10px; background: var(--tint); }`;

/** `query` names the recipient, and the contract if there is one. */
function choicePage(title: string, content: Html, label: string, query: Record<string, string>): HtmlPage {
  const form = html`<form method="post" action="?${String(new URLSearchParams(query))}">
<button ${query.undo && html`class="undo"`}>${label}</button></form>`;
  return { ...noticePage(title, html`${content}${form}`), style: STYLE };
}

export const DEAD_LINK = noticePage(
  'This link does not work',
  html`<p>Part of it may have been cut off, or your address is no longer on that contract and gets no more mail about it.</p>
<p>Try the link in the newest e-mail that you have from us.</p>`,
);

export function unsubscribePage({
  email,
  token,
  enabled,
}: {
  email: string;
  token: string;
  enabled: boolean;
}): HtmlPage {
  if (enabled) {
    const content = html`<p><strong>${email}</strong> gets daily reminders, and the messages that an agent's team writes from here. If you unsubscribe, both stop for every contract that names you.</p>`;
    return choicePage('Stop all e-mail about your contracts?', content, 'Unsubscribe', { token });
  }
  const content = html`<p><strong>${email}</strong> gets no more daily reminders or messages from here. The deadlines still apply, and your agent can see that you turned these off.</p>`;
  return choicePage('You are unsubscribed', content, 'Undo: turn e-mail back on', { token, undo: '1' });
}

interface ContractChoice {
  email: string;
  token: string;
  enabled: boolean;
  contractId: string;
  street: string;
  agentEmail: string;
  stop: StopReason | null;
}

/** For an address that has lost access, so the page reveals nothing about the contract. */
export function shutOutPage(
  choice: Pick<ContractChoice, 'email' | 'token' | 'contractId' | 'stop'>,
): HtmlPage {
  const { email, token, contractId, stop } = choice;
  if (stop !== 'not-me') {
    const content = html`<p>The agent can see that you say this contract is yours after all. <strong>${email}</strong> has no access to it, and gets no mail about it, until they let you back in.</p>`;
    return noticePage('Please call your agent', content);
  }
  const content = html`<p><strong>${email}</strong> has no access to this contract any more, and gets no more mail about it. We are telling the agent that the address is wrong.</p>`;
  return choicePage('Thank you for telling us', content, 'Undo: this is my contract', {
    token,
    contract_id: contractId,
    undo: '1',
  });
}

/** Asks whether to make the `offered` choice; once it is made, says so and offers to undo it. */
export function contractChoicePage(choice: ContractChoice, offered: StopReason): HtmlPage {
  const { email, stop } = choice;
  const query = { token: choice.token, contract_id: choice.contractId };
  const about = (words: Html): Html => html`<p class="contract"><strong>${choice.street}</strong><br>
Agent: ${choice.agentEmail}</p><p>${words}</p>
${!choice.enabled && html`<p>You have also <a href="unsubscribe?token=${choice.token}">unsubscribed</a> from all reminders and messages.</p>`}`;

  if (stop === 'not-me') {
    const words = html`The agent can now see that <strong>${email}</strong> is the wrong address, and you get no more mail about this contract.`;
    return choicePage('Thank you for telling us', about(words), 'Undo: this is my contract', {
      ...query,
      undo: '1',
    });
  }
  if (offered === 'not-me') {
    const words = html`This contract names <strong>${email}</strong>. If you have nothing to do with it, we will stop mailing you about it, end this address's access to it, and tell the agent. Only they can give the access back.`;
    return choicePage('Is this not you?', about(words), 'This is not me', query);
  }
  if (stop === 'stopped') {
    const words = html`<strong>${email}</strong> gets no more reminders or messages from here about this contract. Its deadlines still apply. To see them, use the button in any of our e-mails about it.`;
    return choicePage('E-mail stopped', about(words), 'Undo: e-mail me again', { ...query, undo: '1' });
  }
  const words = html`<strong>${email}</strong> gets reminders about this contract, and the messages that the agent's team writes from here. If you stop, both end, and the agent can see that you did. Other contracts are not affected.`;
  return choicePage('Stop e-mail about this contract?', about(words), 'Stop for this contract', query);
}

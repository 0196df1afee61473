import { editorsOf } from '../model.ts';
import { ok } from '../stage.ts';

export const SIDES = ['buyer', 'seller', 'both'];
export const AUDIENCES = ['team', 'buyers', 'sellers', 'our-side', 'everyone'];

/** What every feature's commands are written with. */
export function toolsOn(stage, pick) {
  const { server, world, users, addresses } = stage;
  const { teams, deals } = world;
  const live = deals.filter(({ deleted }) => !deleted);

  const each = (choices, run) => choices.map((on) => ({ on, run: (fixed) => run({ ...on, ...fixed }) }));
  const whole = (some) => some.map((deal) => ({ deal }));
  const within = (list, name, isFit = () => true) =>
    live.flatMap((deal) => deal[list].filter((it) => isFit(it, deal)).map((it) => ({ deal, [name]: it })));
  const cards = (isFit?) => within('cards', 'card', isFit);
  const documents = (isFit?) => within('documents', 'document', isFit);
  const linkable = ({ who }, deal) => !deal.shutOut.has(who);

  const editor = (deal) => pick('by', editorsOf(world, deal));
  const send = (deal, method, path, body = {}, by = editor(deal)) =>
    users[by][method](path, { contract_id: deal.id, ...body });
  const change = (...request) => ok(send(...request));
  const other = (name, all, present) =>
    pick(
      name,
      all.filter((one) => one !== present),
    );

  /** The product refuses `our-side` while no side is stated. Had it not, the model would allow the team alone. */
  async function isAccepted(request, deal, audience) {
    const reply = await request;
    if (reply.status === 400 && audience === 'our-side' && !deal.side) return false;
    await ok(reply);
    return true;
  }

  return {
    stage,
    pick,
    server,
    world,
    users,
    addresses,
    teams,
    deals,
    live,
    each,
    whole,
    within,
    cards,
    documents,
    linkable,
    editor,
    send,
    change,
    other,
    isAccepted,
  };
}

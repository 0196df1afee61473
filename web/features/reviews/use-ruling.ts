import { type Command, useRouteCommand } from '#web/shared/api/use-command.ts';
import { type Rulings, useRuleMutation } from './api.ts';

export const useRuling = <Path extends keyof Rulings>(path: Path): Command<Rulings[Path]> =>
  useRouteCommand(useRuleMutation(), path);

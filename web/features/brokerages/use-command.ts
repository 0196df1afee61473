import { type Command, useRouteCommand } from '#web/shared/api/use-command.ts';
import { type Commands, useBrokerageCommandMutation } from './files-api.ts';

export const useCommand = <Route extends keyof Commands>(route: Route): Command<Commands[Route]> =>
  useRouteCommand(useBrokerageCommandMutation(), route);

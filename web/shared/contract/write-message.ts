import { createContext, use } from 'react';
import type { MessageInput } from '#domain/messages/input.ts';

/** What the composer opens with. Whatever is left out comes from the template or the step, if there is one. */
export type MessageStart = Pick<MessageInput, 'contract_id'> & {
  [Field in keyof MessageInput]?: MessageInput[Field] | undefined;
} & {
  /** The address of someone on the team. It starts out to them, if they are on the contract. */
  colleague?: string;
};

export type WriteMessage = (start: MessageStart) => void;

/** A page that has the composer provides this, so that any feature's rows can open it. */
export const WriteMessageContext = createContext<WriteMessage | undefined>(undefined);

export const useWriteMessage = (): WriteMessage | undefined => use(WriteMessageContext);

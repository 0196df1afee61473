/** A finished message for one recipient. */
export interface Message {
  id: string;
  from: string;
  to: string;
  raw: Buffer;
}

export interface Transport {
  name: 'smtp' | 'files';
  /**
   * Resolves once the message is safely handed over, and gives up when `signal` aborts.
   *
   * @throws {MessageRefused} when this message was refused; any other error means that none can be sent
   */
  send(message: Message, signal: AbortSignal): Promise<void>;
  /** For a transport that keeps its messages: deletes those that were sent before an instant. */
  discard?(before: Date, stopping: AbortSignal): Promise<void>;
  close(): void;
}

/** The mail server works, but would not take this recipient or this message. */
export class MessageRefused extends Error {
  readonly permanent: boolean;

  constructor(reply: string, permanent: boolean) {
    super(reply);
    this.permanent = permanent;
  }
}

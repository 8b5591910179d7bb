/** The messages that clients send each other. */

import type { MissingInput, WorldOperations } from "../../protocol/rpc.js";
import type { Button, CardView, FieldError, Message } from "../../protocol/views.js";

export type Operation = keyof WorldOperations;

/** A request for the writer to call one of Python's operations and store the result. */
export interface WriterRequest<Name extends Operation = Operation> {
  /** The idempotency key: a request whose id has already been committed does nothing. */
  id: string;
  operation: Name;
  parameters: WorldOperations[Name][0];
  /** The scene that the sender is viewing. */
  sceneId?: string;
  /** Report missing dice and answers, but store nothing. */
  isDryRun?: boolean;
}

/** The part of a command's result that its sender may see. */
export interface CommandResult {
  id: number | null;
  cards: CardView[];
  /** With `include_text`, the lines of text of each of `cards`. */
  cardLines?: Message[][];
}

/** The response to a dry run that lacked no input. */
interface DryRunResult {
  isDryRun: true;
}

export type WriterResult<Name extends Operation> = Name extends "run_command"
  ? CommandResult | MissingInput | DryRunResult
  : Name extends "import_ruleset"
    ? CommandResult
    : WorldOperations[Name][1];

export type WriterResponse =
  { result: unknown } | { error: Message; buttons?: Button[]; fieldError?: FieldError };

/** The argument of the `unnerved.changed` hook. */
export interface ChangeEvent extends Pick<CommandResult, "id" | "cards"> {
  /** The uuids of the affected actors. */
  actors: string[];
}

/** The body of each kind of message. */
export interface SocketMessages {
  /** `messageId` is the same in each retransmission, and in the response. */
  request: { messageId: string; request: WriterRequest; isResent: boolean };
  response: { messageId: string; response: WriterResponse };
  changed: ChangeEvent;
  /** DCC rolled for the actor `name` without applying the penalty. */
  penaltyMissed: { name: string };
  /** Leader election between the tabs of one GM. */
  tab: { id: string; startTime: number; isPoll: boolean };
}

export interface SocketEnvelope<Kind extends keyof SocketMessages> {
  kind: Kind;
  body: SocketMessages[Kind];
  recipients?: (string | null)[];
  tabId: string;
}

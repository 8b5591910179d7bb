/**
 * The RPC interfaces between the extension's three scripts:
 *
 *     bridge.js (Roll20's main world) <- content.js (isolated world) <-> panel.js (iframe)
 *
 * Any script on the page can impersonate the bridge, so the bridge only answers queries, and its
 * responses are treated as data. It cannot run commands, post messages or read the stored table.
 * The copies of the table in handouts pass through it, and are as open to the page as any handout.
 */

import type { DoctorRequest, ObservedRoll } from "../protocol/rpc.js";
import type { HandoutApi } from "./handout-interfaces.js";
import type { TokenApi } from "./token-interfaces.js";

export interface JournalEntry {
  id: string;
  name: string;
  isArchived: boolean;
  /** Player ids, or "all". */
  controllerIds: string[];
}

export interface Player {
  id: string;
  name: string;
  /** False if Roll20 does not say. */
  isOffline: boolean;
}

/** The game as Roll20's globals describe it. A field is null if its global was not found. */
export interface GameSnapshot {
  id: string | null;
  name: string;
  isGm: boolean | null;
  currentPlayerId: string | null;
  journal: JournalEntry[] | null;
  players: Player[] | null;
}

export interface EditorSnapshot extends GameSnapshot {
  /** Players' rolls can be read. */
  hasChatLog: boolean;
}

export type SheetError = "loaderMissing" | "timeout" | "notFound";

/** The character `id` as the text of an export, or the reason that it could not be read. */
export type SheetResult = { id: string } & ({ text: string } | { error: SheetError });

export type PostError = "inputMissing" | "notAccepted";

/** A command that does what the GM probably wants, in place of one that was rejected. */
export interface CommandOffer {
  label: string;
  command: string;
}

export type CommandOutcome =
  | { status: "committed" | "cancelled" }
  | { status: "rejected"; reason: string; offers: CommandOffer[] };

export interface StorageLockApi {
  /** Resolve to false if another tab has held the lock for too long. */
  acquireStorageLock(): Promise<boolean>;
  releaseStorageLock(): void;
}

export interface BridgeApi extends HandoutApi, TokenApi, StorageLockApi {
  getGameSnapshot(): GameSnapshot;
  detectFeatures(): DoctorRequest["features"];
  readSheets(characterIds: string[]): Promise<SheetResult[]>;
}

export interface ChatState {
  /** Null if Roll20 does not say. */
  isLoadingHistory: boolean | null;
  /** Some of the GM's macros have commands, and macros cannot be intercepted. */
  hasUnusableMacros: boolean;
}

export interface ChatBridgeApi {
  /** Intercept what this browser sends to chat, if that is possible and not yet done. */
  attachToChat(): ChatState;
}

export interface MacroCommand {
  command: string;
  /** It is a line of a macro that no player can edit. */
  isOwn: boolean;
}

/** Any script on the page can call this, so a command runs only with the GM's click or key. */
export interface MacroListenerApi {
  handleMacroCommands(commands: MacroCommand[]): void;
}

export interface EditorApi extends RpcProxy<HandoutApi>, RpcProxy<TokenApi>, StorageLockApi {
  getGameSnapshot(): Promise<EditorSnapshot>;
  detectFeatures(): Promise<DoctorRequest["features"]>;
  readSheets(characterIds: string[]): Promise<SheetResult[]>;
  /** Send the single line `text` to chat. Return null on success. */
  postChatMessage(text: string): PostError | null;
  openPanel(): void;
  /** Show `text` in a toast, unless the panel is open. */
  showToastIfClosed(text: string): void;
}

export interface PanelApi {
  ping(): void;
  /** `selectedTokenIds` is null if Roll20's selection cannot be read. */
  runCommand(command: string, selectedTokenIds: string[] | null): Promise<CommandOutcome>;
  processRoll(roll: ObservedRoll): Promise<void>;
  /** Return the command of the GM's chat button with this target, or null if it has none. */
  pressChatButton(target: string): Promise<string | null>;
  /** Called when the panel becomes visible. */
  handlePanelOpened(): void;
}

/** `Api` as its remote caller sees it: every method returns a promise. */
export type RpcProxy<Api> = {
  [Method in keyof Api]: Api[Method] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

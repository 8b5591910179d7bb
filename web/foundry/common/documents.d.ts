/**
 * The data that the module stores in Foundry's documents, and its additions to fvtt-types.
 * Every key of a flag, a setting and `PendingWrite` is part of the stored format.
 */

import type { CardViews, WorldCommitResponse } from "../../protocol/rpc.js";
import type { TokenCrossing } from "./region-behavior.js";
import type { ChangeEvent } from "./socket-messages.js";

/** The writes that remain for a command whose records are already in the journal store. */
export interface PendingWrite extends Pick<WorldCommitResponse, "cards" | "cues" | "actors"> {
  /** The write id. */
  stamp: string;
  /** The world time before and after the command, in seconds. */
  clock: { from: number; to: number };
  /** Whether the request supplied dice. */
  rolled: boolean;
}

/** The flags of a chat message. Views are JSON strings, because an update would merge objects. */
export interface MessageFlags {
  /** A history id and a card id or, for a cue, a write id and a character id. */
  key: string;
  /** The id of the journal store that holds the card. */
  ledger?: string;
  /** The revision of the GM's view. */
  revision?: number;
  /** True if the latest write only refreshed the card, which must then not be announced. */
  refreshed?: boolean;
  /** The GM's `CardView`. */
  gm?: string;
  /** The players' `CardView`, or null if the card is secret. */
  open?: string | null;
  /** The `Message` of a cue's whisper. */
  cue?: string;
}

export interface Luck {
  value: number;
  max: number;
}

export interface ActorFlags {
  state: string | null;
  /** The term's stamp at the last write. */
  stamp: string;
  /** On a token that overrides its character's Luck: the id of the last write that changed it. */
  luckStamp: string | null;
  /** The last edit of Luck that the module did not make. No write of the module overwrites it. */
  luckEdit: { id: string; luck: Luck };
}

export interface WatchedActor {
  flag: string | null;
  /** Null unless one of the writes changes Luck. */
  luck: Luck | null;
  /** The last `luckEdit` that `luck` includes. */
  editId?: string;
}

/** The writes of former writers that may still arrive, and the values that they would overwrite. */
export interface WatchList {
  /** In milliseconds since the epoch. */
  expiry: number;
  stamps: string[];
  /** By uuid. This includes a token that overrides the Luck of its character. */
  actors: Record<string, WatchedActor>;
  /** By card id. */
  cards: Record<string, CardViews>;
  cueKeys: string[];
  /** The world times that the writes set, and the current one. Null if none moves the clock. */
  clock: { lateTimes: number[]; time: number } | null;
}

/** Format 1 has no terms: its `records`, `pending` and `seen` are directly in these flags. */
export interface JournalStoreFlags extends Pick<TermData, "records" | "pending" | "seen"> {
  /** True on the journal entry that is the store, and on any copy of it. */
  ledger: boolean;
  /** The entry's own id. In a copy, it is that of the original. */
  entry: string;
  /** The latest attempt to become the writer. */
  claim: { term: string; user: string };
  /** By id. A term that is only claimed, or was deleted and then written late, has no `number`. */
  terms: Record<string, TermData>;
}

export interface TermData {
  number: number;
  /** The id that cards and actors' flags cite. */
  history: string;
  /** Marks this term's writes to actors and the clock. It changes with each commit. */
  stamp: string;
  /** A `WatchList` as JSON, or "" if there is none. */
  watch: string;
  records: Record<string, string>;
  /** A `PendingWrite` as JSON, or "" if there is none. */
  pending: string;
  /** The ids of the most recently committed requests. */
  seen: string[];
}

interface ArchivePageFlags {
  /** The keys of `records`, with a space before and after each. */
  keys: string;
  /** The archived records by key, as JSON. */
  records: string;
}

export interface EffectFlags {
  /** The name of the status icon, or "dementia". */
  mark?: string;
  /** The dead status has only this: the stamp of the term that set it. */
  stamp?: string;
  /** The points that dementia subtracts, by DCC ability id. */
  losses?: Record<string, number>;
}

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface RequiredModules {
    unnerved: true;
  }

  interface SettingConfig {
    "unnerved.open": boolean;
    "unnerved.prompts": boolean;
    "unnerved.welcomed": boolean;
    /** The versions of the module, Foundry and the system at the last self-test. */
    "unnerved.testedVersions": string;
    "unnerved.uninstalled": boolean;
    /** The id of the journal store. */
    "unnerved.store": string;
    /** A copy of the `settings/` records. */
    "unnerved.backup": Record<string, string>;
    "unnerved.topFaceCriticals": boolean;
    /** Registered by the DCC versions that support extra action dice. */
    "dcc.multipleActionDice": boolean;
  }

  interface FlagConfig {
    Actor: {
      unnerved: ActorFlags;
      dcc: { partyMembers: { id: string }[] };
    };
    ActiveEffect: { unnerved: EffectFlags };
    Combatant: { unnerved: { stamp: string } };
    ChatMessage: { unnerved: MessageFlags; dcc: Record<string, string | boolean> };
    JournalEntry: { unnerved: JournalStoreFlags };
    JournalEntryPage: { unnerved: ArchivePageFlags };
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "unnerved.changed": (event: ChangeEvent) => void;
      /** Internal: one of the module's settings changed. */
      "unnerved.settings": () => void;
      /** Internal: open windows and sheet strips must render again. */
      "unnerved.redraw": () => void;
      /** Internal: a token entered or exited a Region that has the module's behaviour. */
      "unnerved.region": (crossing: TokenCrossing) => void;
      "dcc.ready": () => void;
      /** DCC's modifier dialog. */
      renderRollModifierDialog: (dialog: object, element: HTMLElement) => void;
      /** V14 only. */
      openDetachedWindow: (id: string, window: Window) => void;
    }
  }
}

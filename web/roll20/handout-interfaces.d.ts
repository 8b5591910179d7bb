/** The bridge's access to handouts, which the content script relays to the panel. */

export interface HandoutEntry {
  id: string;
  name: string;
  hasDefaultName: boolean;
  /** A player can read or edit it. */
  isShared: boolean;
  isWriteAnnounced: boolean;
  /** Changes whenever its text does. */
  stamp: string;
}

export interface HandoutApi {
  /** Resolve once Roll20 has listed the game's handouts. */
  waitForHandouts(): Promise<void>;
  /** List `ownId` and each handout that is named or tagged as a copy. Null if unsupported. */
  listHandouts(ownId: string | null): HandoutEntry[] | null;
  /** Return the GM notes, bypassing Roll20's cache. Null on a timeout. */
  readHandout(id: string): Promise<string | null>;
  /** Create an archived handout that no player can read, and return its id. */
  createHandout(notes: string): Promise<string>;
  /** Set `isWriteAnnounced` for every client, until the next write. */
  announceWrite(id: string): void;
  /** Replace the GM notes. Return false, with nothing written, if the handout is shared. */
  writeHandout(id: string, text: string): boolean;
  eraseHandout(id: string): void;
  deleteHandout(id: string): void;
}

import type { MarkerPlan, TokenSnapshot } from "../protocol/rpc.js";

/** The bridge's methods for tokens, which the content script passes on to the panel. */
export interface TokenApi {
  /** Null if Roll20's pages cannot be read. */
  getTokenSnapshot(): TokenSnapshot | null;
  /** It increases when the snapshot, apart from its time, has changed since the last call. */
  getTokenRevision(): number | null;
  /** Null if Roll20's selection cannot be read. */
  getSelectedTokenIds(): string[] | null;
  /** True unless Roll20 refused a change. */
  applyMarkerPlan(plan: MarkerPlan): boolean | null;
}

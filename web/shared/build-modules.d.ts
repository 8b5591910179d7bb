/** Virtual modules whose source the build generates. */

declare module "unnerved:build" {
  export const version: string;
  /** The runtime's file names. Each contains a content hash, so files of two versions never mix. */
  export const runtime: Record<"worker" | "wasm" | "library", string>;
}

declare module "unnerved:site" {
  /** The paths of the files that a first visit caches, relative to the site's root. */
  export const files: string[];
  /** The paths of the catalogs. Each is cached on its first use. */
  export const catalogFiles: string[];
  /** A hash of the contents of all those files. */
  export const contentVersion: string;
}

/** Pyodide's Emscripten script. */
declare module "unnerved:pyodide" {
  export interface EmscriptenModule {
    FS: { mkdirTree(path: string): void; writeFile(path: string, data: Uint8Array): void };
    ENV: Record<string, string>;
  }
  /** The major and minor version, such as "3.14". */
  export const pythonVersion: string;
  export default function createPyodide(settings: object): Promise<EmscriptenModule>;
}

/** The one part of that script that a restored snapshot needs. */
declare module "unnerved:trampoline" {
  export const trampolineBytes: number[];
}

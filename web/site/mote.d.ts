// The types of mote.js, which Emscripten writes.
export interface Module {
  ccall(name: string, returns: 'string', types: string[], values: unknown[]): string;
  ccall(name: string, returns: null, types: string[], values: unknown[]): void;
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
  };
}

export default function createModule(settings: { printErr(line: string): void }): Promise<Module>;

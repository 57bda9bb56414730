// The types of editor.js, which Emscripten writes.
export interface Module {
  ccall(name: string, returns: 'string', types: string[], values: unknown[]): string;
  ccall(name: string, returns: 'number', types: string[], values: unknown[]): number;
  FS: {
    filesystems: { IDBFS: unknown };
    mkdirTree(path: string): void;
    mount(kind: unknown, options: object, path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    syncfs(load: boolean, done: (error: unknown) => void): void;
    writeFile(path: string, bytes: Uint8Array): void;
  };
}

export interface Settings {
  locateFile(name: string): string;
  printErr(line: string): void;
  // page.c calls these.
  onPick(): void;
  onDeliver(path: string): void;
  onPersist(): void;
  onCopy(text: string): void;
}

export default function createModule(settings: Settings): Promise<Module>;

// The files of libraries. They stay in JavaScript's memory until a script names them.

const encoder = new TextEncoder();

/** One spelling for the names that differ only in letter case or in Unicode form. */
export function foldName(name: string): string {
  return name.toUpperCase().toLowerCase().normalize("NFD");
}

export class FileStore {
  readonly #files = new Map<string, { bytes: Uint8Array; stamp: number }>();
  /** It grows with each change. */
  version = 0;
  readonly pathsRead = new Set<string>();

  has(path: string): boolean {
    return this.#files.has(path);
  }

  set(path: string, bytes: Uint8Array): void {
    const old = this.#files.get(path)?.bytes;
    if (old?.length !== bytes.length || old.some((byte, index) => byte !== bytes[index])) {
      this.#files.set(path, { bytes, stamp: ++this.version });
    }
  }

  delete(path: string): boolean {
    ++this.version;
    return this.#files.delete(path);
  }

  read(path: string): Uint8Array | undefined {
    this.pathsRead.add(path);
    return this.#files.get(path)?.bytes;
  }

  stamp(path: string): number {
    return this.#files.get(path)?.stamp ?? 0;
  }

  list(folder: string): string[] {
    const start = folder === "" || folder.endsWith("/") ? folder : `${folder}/`;
    return [...this.#files.keys()].filter((path) => path.startsWith(start)).sort();
  }
}

/** Answers the questions of src/web/library.cpp. */
export class FileStores {
  readonly #stores = new Map<number, FileStore>();
  #lastId = 0;
  #answer: Uint8Array = new Uint8Array();

  add(store: FileStore): number {
    this.#stores.set(++this.#lastId, store);
    return this.#lastId;
  }

  remove(id: number): void {
    this.#stores.delete(id);
  }

  ask(question: number, id: number, subject: string): number {
    const [fileContents, folderContents, fileStamp] = [0, 1, 2];
    const store = this.#stores.get(id);
    if (question === fileStamp) return store?.stamp(subject) ?? 0;
    const answer =
      question === fileContents
        ? store?.read(subject)
        : encoder.encode(question === folderContents ? store?.list(subject).join("\0") : foldName(subject));
    this.#answer = answer ?? new Uint8Array();
    return answer?.length ?? -1;
  }

  takeAnswer(): Uint8Array {
    const answer = this.#answer;
    this.#answer = new Uint8Array();
    return answer;
  }
}

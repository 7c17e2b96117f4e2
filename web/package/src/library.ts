import { Effect } from "./effect.js";
import { MoteError } from "./errors.js";
import type { Exports, Status } from "./exports.js";
import { FileStore } from "./files.js";
import { flag, u32 } from "./layout.js";
import { MediaFetcher, type FetchOptions, type Miss } from "./media-fetcher.js";
import { Message } from "./message.js";
import { Resource } from "./resource.js";
import * as structs from "./structs.js";
import { check, ok, scriptError, type Wasm } from "./wasm.js";
import type { World } from "./world.js";

export interface Diagnostic {
  /** An error keeps its system from loading. A warning does not. */
  severity: "warning" | "error";
  file: string;
  /** These count from 1. Columns count characters, where a string's indices count UTF-16 units. */
  line: number;
  column: number;
  /** The words that it is about. */
  marked: string;
  /** The kind of problem, such as "unknown-attribute". It stays the same between releases. */
  code: string;
  message: string;
  /** The system that was being read, or "". */
  system: string;
  /** All of it, as `mote check` prints it. */
  text: string;
}

/** Beyond these a script is refused. Lower them for scripts that you do not trust. */
export interface Limits {
  quota?: number;
  emitEmitterQuota?: number;
  /** The most steps of `iteration_interval`, or restarts of an emitter, in one update. */
  fixedSteps?: number;
  /** The most blocks of each kind in one system. */
  behaviours?: number;
  /** The size of a script or a material file. */
  fileBytes?: number;
}

export interface LibraryOptions {
  /** Whether to warn also of likely mistakes that still play, such as a quota that is too low. */
  advise?: boolean;
  limits?: Limits;
}

export type FileContents = string | Uint8Array | ArrayBuffer;

interface Report {
  systems: string[];
  diagnostics: Diagnostic[];
  misses: Miss[];
}

function slashed(path: string): string {
  return path.replaceAll("\\", "/");
}

function bytesOf(contents: FileContents): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents.slice(0));
  if (ArrayBuffer.isView(contents)) return new Uint8Array(contents);
  throw new MoteError("bad-argument", "a file must be a string, a Uint8Array or an ArrayBuffer");
}

/** The effects of any number of scripts, by name. Loading a faulty script throws nothing: see `diagnostics`. */
export class Library extends Resource {
  readonly #store: FileStore;
  readonly #options: LibraryOptions;
  readonly #worlds: ReadonlySet<World>;
  readonly #scripts = new Set<string>();
  #report: Report = { systems: [], diagnostics: [], misses: [] };
  /** The version of the files that its folders were last listed at. */
  #listedVersion = 0;

  /** @internal */
  constructor(wasm: Wasm, options: LibraryOptions, worlds: ReadonlySet<World>) {
    const store = new FileStore();
    const id = wasm.stores.add(store);
    const pointer = wasm.getPointer("mote.library", (exports, result) =>
      exports.mote_web_library_create(
        id,
        options.advise ? 1 : 0,
        wasm.put(structs.limits, options.limits ?? {}),
        result,
      ),
    );
    super(wasm, "library", pointer, (library) => {
      wasm.exports.mote_web_library_destroy(library);
      wasm.stores.remove(id);
    });
    this.#store = store;
    this.#options = options;
    this.#worlds = worlds;
  }

  /** The names of the systems that have loaded, in the order in which they were read. */
  get systems(): readonly string[] {
    this.checkAlive();
    return this.#report.systems;
  }

  /** The problems in all that it has loaded. */
  get diagnostics(): readonly Diagnostic[] {
    this.checkAlive();
    return this.#report.diagnostics;
  }

  /** The paths of the files that it has had to read. */
  get filesRead(): string[] {
    this.checkAlive();
    return [...this.#store.pathsRead].filter((path) => this.#store.has(path));
  }

  /** Throws if there is no such system, or if it has an error. */
  effect(name: string): Effect {
    if (!this.systems.includes(name)) {
      const error = this.diagnostics.find((one) => one.severity === "error" && one.system === name);
      const others = this.systems.slice(0, 12).map((one) => `'${one}'`);
      throw new MoteError(
        "not-found",
        error
          ? `the system '${name}' has an error: ${error.text}`
          : `the library has no system '${name}'; it has ${others.join(", ") || "none"}`,
      );
    }
    return new Effect(this, name);
  }

  /**
   * Adds a script's systems. It returns false if the script has an error, but still adds the systems
   * that have none. `path` names the script in diagnostics.
   */
  loadText(script: FileContents, path = "script"): boolean {
    const bytes = bytesOf(script);
    return this.#load("library.loadText", (exports) =>
      exports.mote_library_load_text(this.pointer, this.wasm.putBytes(bytes), bytes.length, this.wasm.putText(path)),
    );
  }

  /** Does the same for a file that `setFile` has given it. `reload` follows changes to such a script. */
  loadFile(path: string): boolean {
    this.#scripts.add(slashed(path));
    return this.#load("library.loadFile", (exports) =>
      exports.mote_library_load(this.pointer, this.wasm.putText(slashed(path))),
    );
  }

  /**
   * Fetches a script, and the materials, pictures and meshes that it needs, and loads it. It rejects
   * only if the script itself cannot be fetched. Loading the same URL again reloads it.
   */
  async load(url: string | URL, options: FetchOptions = {}): Promise<boolean> {
    this.checkAlive();
    const fetcher = new MediaFetcher(url, options);
    const path = await fetcher.fetchScript();
    do {
      this.checkAlive();
    } while (await fetcher.fetchMissing(this.#missesOf(path, fetcher.files)));
    for (const [name, bytes] of fetcher.files) this.setFile(name, bytes);
    if (!this.#scripts.has(path)) return this.loadFile(path);
    this.reload();
    return !this.diagnostics.some((one) => one.severity === "error");
  }

  /** Each file that arrives may name more. A library of its own finds out, so that this one keeps no diagnostic of the tries. */
  #missesOf(script: string, files: ReadonlyMap<string, Uint8Array>): Miss[] {
    const trial = new Library(this.wasm, { limits: this.#options.limits }, new Set());
    try {
      for (const [path, bytes] of files) trial.#store.set(path, bytes);
      trial.loadFile(script);
      return trial.#report.misses;
    } finally {
      trial.dispose();
    }
  }

  /** Gives it a file that scripts can name, or replaces one. */
  setFile(path: string, contents: FileContents): void {
    this.checkAlive();
    this.#store.set(slashed(path), bytesOf(contents));
  }

  removeFile(path: string): boolean {
    this.checkAlive();
    return this.#store.delete(slashed(path));
  }

  /**
   * Reads the scripts again if a file that they use or lack has changed, and returns whether it did.
   * Playing instances switch to the new effects. After a new error, the last effects that worked are kept.
   */
  reload(): boolean {
    const { wasm } = this;
    const worlds = [...this.#worlds].map((world) => world.pointer);
    return wasm.call((exports) => {
      const hasChanged = wasm.allocate(flag.size);
      const status = exports.mote_library_reload(
        this.pointer,
        wasm.putAll(u32, worlds, "worlds"),
        worlds.length,
        hasChanged,
      );
      if (status !== ok || flag.read(wasm.view, hasChanged)) this.#takeReport(status, "library.reload");
      return flag.read(wasm.view, hasChanged);
    });
  }

  #load(name: string, load: (exports: Exports) => Status): boolean {
    if (this.#listedVersion !== this.#store.version) {
      // Earlier scripts may have lacked the new files, and only the old listings can show that.
      this.reload();
      this.wasm.exports.mote_web_library_list_again(this.pointer);
      this.#listedVersion = this.#store.version;
    }
    const status = this.wasm.call(load);
    this.#takeReport(status, name);
    return status === ok;
  }

  #takeReport(status: Status, name: string): void {
    check(status === scriptError ? ok : status, name);
    const message = new Message(this.wasm, name, (exports, result) =>
      exports.mote_web_library_report(this.pointer, result),
    );
    this.#report = {
      systems: message.list(() => message.text()),
      diagnostics: message.list(() => ({
        severity: message.choice(["warning", "error"] as const),
        file: message.text(),
        line: message.int(),
        column: message.int(),
        marked: message.text(),
        code: message.text(),
        message: message.text(),
        system: message.text(),
        text: message.text(),
      })),
      misses: message.list(() => ({ kind: message.text(), name: message.text(), referrer: message.text() })),
    };
  }
}

// The WebAssembly module: its imports, its memory, and the arguments of a call.
import { MoteError, type ErrorCode } from "./errors.js";
import type { Exports, Pointer, Status } from "./exports.js";
import { FileStores } from "./files.js";
import { u32, type Layout } from "./layout.js";

export const ok = 0;
export const staleHandle = 2;
export const scriptError = 5;
const notFound = 4;
const outOfMemory = 6;

const pageBytes = 65536;
/** As the module was linked. */
export const leastMemory = 4 << 20;
export const mostMemory = 2 ** 31;
/** Small arguments go here, so that most calls work even when memory has run out. */
const arenaBytes = 4096;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Throws unless the status is `ok`. `missing` says what a name was not found as. */
export function check(status: Status, call: string, missing = "there is nothing of that name"): void {
  if (status === ok) return;
  const [code, cause]: [ErrorCode, string] =
    status === outOfMemory
      ? ["out-of-memory", "out of memory"]
      : status === notFound
        ? ["not-found", missing]
        : ["bad-argument", "a number is out of range, or a value has the wrong size or shape"];
  throw new MoteError(code, `${call}: ${cause}`);
}

export class Wasm {
  exports!: Exports;
  readonly stores = new FileStores();
  isDisposed = false;
  #view: DataView;
  #bytes: Uint8Array;
  #arena: Pointer = 0;
  #arenaUsed = 0;
  #allocations: Pointer[] = [];

  private constructor(private readonly memory: WebAssembly.Memory) {
    this.#view = new DataView(memory.buffer);
    this.#bytes = new Uint8Array(memory.buffer);
  }

  static async instantiate(module: WebAssembly.Module, memoryBytes: number): Promise<Wasm> {
    const pages = (bytes: number): number => Math.floor(bytes / pageBytes);
    const wasm = new Wasm(new WebAssembly.Memory({ initial: pages(leastMemory), maximum: pages(memoryBytes) }));
    const instance = await WebAssembly.instantiate(module, wasm.#imports(module));
    wasm.exports = instance.exports as unknown as Exports;
    wasm.exports._initialize();
    wasm.#arena = wasm.exports.malloc(arenaBytes);
    return wasm;
  }

  #imports(module: WebAssembly.Module): WebAssembly.Imports {
    // The C++ library refers to files and the environment, which Mote never uses here.
    const notSupported = 52;
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      (imports[from] ??= {})[name] = () => notSupported;
    }
    const writeZeros = (...places: Pointer[]): number => {
      for (const at of places) this.view.setUint32(at, 0, true);
      return 0;
    };
    return {
      env: { ...imports.env, memory: this.memory },
      wasi_snapshot_preview1: {
        ...imports.wasi_snapshot_preview1,
        environ_sizes_get: writeZeros,
        environ_get: () => 0,
        clock_time_get: (_clock: number, _precision: bigint, time: Pointer) => {
          this.view.setBigUint64(time, BigInt(Math.round(performance.now() * 1e6)), true);
          return 0;
        },
      },
      mote: {
        ask: (question: number, store: number, subject: Pointer, size: number) =>
          this.stores.ask(question, store, this.text(subject, size)),
        take_answer: (to: Pointer) => {
          this.bytes.set(this.stores.takeAnswer(), to);
        },
      },
    };
  }

  /** Growing the memory empties every view of it, so ask for these again after a call. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#view;
  }

  /** Makes the memory at least so long, if it can be. The module's allocator uses the new pages when it needs them. */
  growTo(bytes: number): boolean {
    const missing = bytes - this.bytes.length;
    try {
      if (missing > 0) this.memory.grow(Math.ceil(missing / pageBytes));
      return true;
    } catch {
      return false;
    }
  }

  #renewViews(): void {
    this.#bytes = new Uint8Array(this.memory.buffer);
    this.#view = new DataView(this.memory.buffer);
  }

  /** Without a size, the text ends at a zero byte. */
  text(at: Pointer, size = this.bytes.indexOf(0, at) - at): string {
    return decoder.decode(this.bytes.subarray(at, at + size));
  }

  /** Runs `body`, and then frees the arguments that it made. */
  call<T>(body: (exports: Exports) => T): T {
    const [arenaUsed, allocations] = [this.#arenaUsed, this.#allocations.length];
    try {
      return body(this.exports);
    } finally {
      this.#arenaUsed = arenaUsed;
      for (const memory of this.#allocations.splice(allocations)) this.exports.free(memory);
    }
  }

  /** Zeroed memory that lasts until the end of `call`. */
  allocate(bytes: number): Pointer {
    let at = this.#arena + this.#arenaUsed;
    if (bytes <= arenaBytes - this.#arenaUsed) {
      this.#arenaUsed += (bytes + 7) & ~7;
    } else {
      at = bytes < mostMemory ? this.exports.malloc(bytes) : 0;
      if (at === 0) throw new MoteError("out-of-memory", `out of memory for an argument of ${bytes} bytes`);
      this.#allocations.push(at);
    }
    this.bytes.fill(0, at, at + bytes);
    return at;
  }

  putAll<Input>(layout: Layout<unknown, Input>, inputs: ArrayLike<Input>, name: string): Pointer {
    const at = this.allocate(layout.size * inputs.length);
    const view = this.view;
    for (let index = 0; index < inputs.length; ++index) {
      layout.write(view, at + index * layout.size, inputs[index] as Input, name);
    }
    return at;
  }

  put<Input>(layout: Layout<unknown, Input>, input: Input, name = "an argument"): Pointer {
    return this.putAll(layout, [input], name);
  }

  /** A zero byte follows it. */
  putBytes(bytes: Uint8Array): Pointer {
    const at = this.allocate(bytes.length + 1);
    this.bytes.set(bytes, at);
    return at;
  }

  putText(text: string): Pointer {
    return this.putBytes(encoder.encode(text));
  }

  getAll<Value>(layout: Layout<Value, never>, at: Pointer, count: number): Value[] {
    const view = this.view;
    return Array.from({ length: count }, (_, index) => layout.read(view, at + index * layout.size));
  }

  /** Calls a function that writes a result, and returns that. */
  get<Value>(
    layout: Layout<Value, never>,
    name: string,
    fill: (exports: Exports, result: Pointer) => Status,
    missing?: string,
  ): Value {
    return this.call((exports) => {
      const result = this.allocate(layout.size);
      check(fill(exports, result), name, missing);
      return layout.read(this.view, result);
    });
  }

  getPointer(name: string, fill: (exports: Exports, result: Pointer) => Status): Pointer {
    return this.get(u32, name, fill);
  }
}

import { MoteError } from "./errors.js";
import type { Pointer } from "./exports.js";
import type { Wasm } from "./wasm.js";

/** Something that holds memory in the module, which the garbage collector cannot free. */
export abstract class Resource {
  /** @internal */
  readonly wasm: Wasm;
  readonly #kind: string;
  readonly #destroy: (pointer: Pointer) => void;
  #pointer: Pointer;

  /** @internal */
  protected constructor(wasm: Wasm, kind: string, pointer: Pointer, destroy: (pointer: Pointer) => void) {
    this.wasm = wasm;
    this.#kind = kind;
    this.#pointer = pointer;
    this.#destroy = destroy;
  }

  get disposed(): boolean {
    return this.#pointer === 0 || this.wasm.isDisposed;
  }

  /** Frees its memory. Any later call on it throws, except this one. */
  dispose(): void {
    if (!this.disposed) this.#destroy(this.#pointer);
    this.#pointer = 0;
  }

  /** @internal */
  get pointer(): Pointer {
    this.checkAlive();
    return this.#pointer;
  }

  /** @internal */
  checkAlive(): void {
    if (this.disposed) throw new MoteError("disposed", `this ${this.#kind} has been disposed`);
  }

  /** @internal Returns the pointer of another resource, which must be of that class and of the same module. */
  pointerOf(other: unknown, type: { prototype: Resource }, name: string): Pointer {
    if (!(other instanceof Resource) || Object.getPrototypeOf(other) !== type.prototype) {
      throw new MoteError("bad-argument", `${name} is needed here`);
    }
    if (other.wasm !== this.wasm) throw new MoteError("bad-argument", `this ${other.#kind} is from another loadMote()`);
    return other.pointer;
  }
}

import type * as three from "three";
import type { Wasm } from "../wasm.js";

type Numbers = Float32Array | Uint8Array;

/**
 * Lets three.js upload a buffer straight from the module's memory. A list's numbers stay there until
 * it is built again.
 */
export class Stream {
  /** The array that the buffer was made with. three.js needs every later one to be as long. */
  readonly #own: Numbers;
  /** Gives a new view at each call, since memory that grows before the upload empties the old ones. */
  #view: (() => Numbers) | undefined;

  constructor(private readonly buffer: three.InterleavedBuffer | three.BufferAttribute) {
    this.#own = buffer.array as Numbers;
    Object.defineProperty(buffer, "array", { get: () => this.#view?.() ?? this.#own });
  }

  /** `numbers` is a view of the module's memory. */
  fill(wasm: Wasm, numbers: Numbers): void {
    const own = this.#own;
    const { byteOffset, length } = numbers;
    if (wasm.growTo(byteOffset + own.byteLength)) {
      const type = own instanceof Float32Array ? Float32Array : Uint8Array;
      this.#view = () => new type(wasm.bytes.buffer as ArrayBuffer, byteOffset, own.length);
    } else {
      // So near the memory's limit, no view is long enough.
      this.#view = undefined;
      own.set(numbers);
    }
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, length);
    this.buffer.needsUpdate = true;
  }
}

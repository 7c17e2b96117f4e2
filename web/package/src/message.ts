import { present } from "./errors.js";
import type { Exports, Pointer, Status } from "./exports.js";
import type { Wasm } from "./wasm.js";

/** A range of the module's memory. */
export interface Span {
  at: Pointer;
  bytes: number;
}

/** Reads what src/web/message.hpp has written, in the same order. */
export class Message {
  #at: Pointer;

  constructor(
    private readonly wasm: Wasm,
    name: string,
    fill: (exports: Exports, message: Pointer) => Status,
  ) {
    this.#at = wasm.getPointer(name, fill);
  }

  #skip(bytes: number): Pointer {
    this.#at += bytes;
    return this.#at - bytes;
  }

  int(): number {
    return this.wasm.view.getInt32(this.#skip(4), true);
  }

  float(): number {
    return this.wasm.view.getFloat32(this.#skip(4), true);
  }

  flag(): boolean {
    return this.int() !== 0;
  }

  /** Two words, the high one first. */
  long(): bigint {
    return (BigInt(this.int() >>> 0) << 32n) | BigInt(this.int() >>> 0);
  }

  choice<T>(choices: readonly T[]): T {
    return present(choices[this.int()]);
  }

  span(): Span {
    return { at: this.int(), bytes: this.int() };
  }

  text(): string {
    const { at, bytes } = this.span();
    return this.wasm.text(at, bytes);
  }

  /** These copy one by one, since a short array is far cheaper to make without an `ArrayBuffer`. */
  ints(count: number): Int32Array {
    const numbers = new Int32Array(count);
    for (let index = 0; index < count; ++index) numbers[index] = this.int();
    return numbers;
  }

  floats(count: number): Float32Array {
    const numbers = new Float32Array(count);
    for (let index = 0; index < count; ++index) numbers[index] = this.float();
    return numbers;
  }

  list<T>(readItem: (index: number) => T): T[] {
    const items: T[] = [];
    for (let count = this.int(); items.length < count;) items.push(readItem(items.length));
    return items;
  }
}

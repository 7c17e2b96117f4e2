// Reads and writes C structs as the 32-bit WebAssembly ABI lays them out.
import { MoteError } from "./errors.js";
import type { Instance, VectorLike } from "./types.js";

/** It reads a `Value`, and writes an `Input`. */
export interface Layout<Value, Input = Value> {
  readonly size: number;
  readonly alignment: number;
  read(view: DataView, at: number): Value;
  /** `name` is for the message if the input is wrong. */
  write(view: DataView, at: number, input: Input, name: string): void;
}

function scalar<Value, Input = Value>(
  size: number,
  read: Layout<Value>["read"],
  write: Layout<Value, Input>["write"],
): Layout<Value, Input> {
  return { size, alignment: size, read, write };
}

/** A value as a message shows it. */
export function shown(value: unknown): string {
  return typeof value === "string"
    ? `the string "${value}"`
    : typeof value === "object" && value
      ? "an object"
      : String(value);
}

export function checkNumber(number: number, name: string, lowest = -1e10, highest = 1e10): number {
  if (typeof number !== "number" || !(number >= lowest && number <= highest)) {
    throw new MoteError("bad-argument", `${name} must be a number from ${lowest} to ${highest}, not ${shown(number)}`);
  }
  return number;
}

export function checkWhole(number: number, name: string, lowest = 0, highest = 2 ** 32 - 1): number {
  if (!Number.isInteger(number) || number < lowest || number > highest) {
    throw new MoteError(
      "bad-argument",
      `${name} must be a whole number from ${lowest} to ${highest}, not ${shown(number)}`,
    );
  }
  return number;
}

export function checkObject<T extends object>(value: T, name: string, form = "an object"): T {
  if (typeof value !== "object" || (value as T | null) === null) {
    throw new MoteError("bad-argument", `${name} must be ${form}, not ${shown(value)}`);
  }
  return value;
}

export const f32 = scalar<number>(
  4,
  (view, at) => view.getFloat32(at, true),
  (view, at, input, name) => {
    view.setFloat32(at, checkNumber(input, name, -Infinity, Infinity), true);
  },
);
export const f64 = scalar<number>(
  8,
  (view, at) => view.getFloat64(at, true),
  (view, at, input) => {
    view.setFloat64(at, input, true);
  },
);
export const u32 = scalar<number>(
  4,
  (view, at) => view.getUint32(at, true),
  (view, at, input, name) => {
    view.setUint32(at, checkWhole(input, name), true);
  },
);
export const i32 = scalar<number>(
  4,
  (view, at) => view.getInt32(at, true),
  (view, at, input, name) => {
    view.setInt32(at, checkWhole(input, name, -(2 ** 31), 2 ** 31 - 1), true);
  },
);
export const flag = scalar<boolean>(
  4,
  (view, at) => view.getInt32(at, true) !== 0,
  (view, at, input) => {
    view.setInt32(at, input ? 1 : 0, true);
  },
);
export const handle = scalar<Instance>(
  8,
  (view, at) => view.getBigUint64(at, true) as Instance,
  (view, at, input) => {
    view.setBigUint64(at, input, true);
  },
);
export const u64 = scalar<number>(
  8,
  (view, at) => Number(view.getBigUint64(at, true)),
  (view, at, input) => {
    view.setBigUint64(at, BigInt(input), true);
  },
);

export function numbersOf(input: number | VectorLike, name = "a vector"): ArrayLike<number> {
  if (typeof input === "number") return [input];
  const vector = checkObject(input, name, "a number or a vector");
  return "x" in vector ? [vector.x, vector.y, vector.z, vector.w].filter((one) => one !== undefined) : vector;
}

export function vector<Value extends number[]>(count: Value["length"], item = f32): Layout<Value, VectorLike> {
  return {
    size: count * item.size,
    alignment: item.alignment,
    read(view, at) {
      const numbers: number[] = [];
      while (numbers.length < count) numbers.push(item.read(view, at + numbers.length * item.size));
      return numbers as Value;
    },
    write(view, at, input, name) {
      const numbers = numbersOf(input, name);
      if (numbers.length !== count) throw new MoteError("bad-argument", `${name} must have ${count} numbers`);
      for (let index = 0; index < count; ++index) item.write(view, at + index * item.size, numbers[index] ?? NaN, name);
    },
  };
}

type Fields = Record<string, Layout<unknown, never>>;
type ValueOf<F extends Fields> = { [Name in keyof F]: ReturnType<F[Name]["read"]> };
type InputOf<F extends Fields> = { [Name in keyof F]?: Parameters<F[Name]["write"]>[2] };

/** Writing leaves out the fields that the input lacks, so the memory should start as zeros. */
export function struct<F extends Fields>(fields: F): Layout<ValueOf<F>, InputOf<F>> {
  const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;
  let end = 0;
  const placed = Object.entries(fields).map(([name, layout]) => {
    const offset = roundUp(end, layout.alignment);
    end = offset + layout.size;
    return { name, layout, offset };
  });
  const alignment = Math.max(...placed.map(({ layout }) => layout.alignment));
  return {
    size: roundUp(end, alignment),
    alignment,
    read(view, at) {
      const value: Record<string, unknown> = {};
      for (const { name, layout, offset } of placed) value[name] = layout.read(view, at + offset);
      return value as ValueOf<F>;
    },
    write(view, at, input, structName) {
      checkObject(input, structName);
      for (const { name, layout, offset } of placed) {
        const value: unknown = input[name];
        if (value !== undefined) layout.write(view, at + offset, value as never, name);
      }
    },
  };
}

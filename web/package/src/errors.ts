export type ErrorCode = "disposed" | "out-of-memory" | "not-found" | "bad-argument" | "cannot-load";

/** A wrong call, or a lack of memory. A mistake in a script is not thrown: it is a diagnostic. */
export class MoteError extends Error {
  override readonly name = "MoteError";

  constructor(
    /** The kind of error, for a program to compare. */
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Returns a value that cannot be missing unless Mote itself has a fault. */
export function present<T>(value: T | null | undefined): T {
  if (value === undefined || value === null) throw new TypeError("a value is missing inside Mote");
  return value;
}

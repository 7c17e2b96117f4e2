/** Keeps values for as long as they are in use, and releases those that have not been for some sweeps. */
export class Cache<Key, Value> {
  readonly #entries = new Map<Key, { value: Value; idleSweeps: number }>();

  constructor(
    private readonly patience: number,
    private readonly release: (value: Value) => void = () => undefined,
  ) {}

  get(key: Key, make: () => Value): Value {
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = { value: make(), idleSweeps: 0 }));
    entry.idleSweeps = 0;
    return entry.value;
  }

  *values(): Iterable<Value> {
    for (const { value } of this.#entries.values()) yield value;
  }

  /** With a patience of 0, it releases everything. */
  sweep(patience = this.patience): void {
    for (const [key, entry] of this.#entries) {
      if (++entry.idleSweeps > patience) {
        this.#entries.delete(key);
        this.release(entry.value);
      }
    }
  }
}

import type { Library } from "./library.js";
import { Message } from "./message.js";

/** A number or a vector that a script declares, for a program to set. */
export interface EffectParameter {
  name: string;
  default: number[];
  /** The least and the greatest value at which its curves have keys, if it has curves. */
  range: [number, number] | undefined;
}

/**
 * One of a library's effects, for `World.spawn`. It needs no disposing. It lasts as long as its
 * library, and after a reload it spawns the new version.
 */
export class Effect {
  /** The names of the systems that it plays. A particle's `system` is an index into this. */
  readonly systems: readonly string[];
  readonly parameters: readonly EffectParameter[];
  /** The names of the attributes that its systems give their particles. */
  readonly attributes: readonly string[];
  /** @internal */
  readonly library: Library;
  readonly name: string;

  /** @internal */
  constructor(library: Library, name: string) {
    this.library = library;
    this.name = name;
    const { wasm } = library;
    const message = new Message(wasm, "library.effect", (exports, result) =>
      exports.mote_web_effect(library.pointer, wasm.putText(name), result),
    );
    const parameters = new Map<string, EffectParameter>();
    const attributes = new Set<string>();
    const floats = (): number[] => message.list(() => message.float());
    this.systems = message.list(() => {
      const system = message.text();
      message.list(() => {
        const [parameter, initial, keys] = [message.text(), floats(), floats()];
        const known = parameters.get(parameter);
        keys.push(...(known?.range ?? []));
        parameters.set(parameter, {
          name: parameter,
          default: known?.default ?? initial,
          range:
            keys.length > 0
              ? [keys.reduce((a, b) => Math.min(a, b)), keys.reduce((a, b) => Math.max(a, b))]
              : undefined,
        });
      });
      message.list(() => attributes.add(message.text()));
      return system;
    });
    this.parameters = [...parameters.values()];
    this.attributes = [...attributes];
  }
}

// The words of scripts with their help, for an editor. They come from the behaviours' declarations.
import { Message } from "./message.js";
import type { Wasm } from "./wasm.js";

export interface AttributeHelp {
  name: string;
  /** As in "3 numbers" or "code". */
  type: string;
  /** The type, with its unit and its range. */
  takes: string;
  /** As a script writes it. */
  default: string;
  help: string;
  /** The words that it can be, if it is a choice. */
  words: string[];
}

export interface TypeHelp {
  /** The block `emitter` has the attributes that every type of emitter has. */
  kind: "block" | "emitter" | "affector";
  name: string;
  help: string;
  attributes: AttributeHelp[];
}

export interface Reference {
  types: TypeHelp[];
  /** Those that code in scripts can call. */
  functions: { name: string; declaration: string; help: string }[];
}

/** @internal */
export function readReference(wasm: Wasm): Reference {
  const message = new Message(wasm, "mote.reference", (exports, result) => exports.mote_web_reference(result));
  const text = (): string => message.text();
  return {
    types: message.list(() => ({
      kind: text() as TypeHelp["kind"],
      name: text(),
      help: text(),
      attributes: message.list(() => ({
        name: text(),
        type: text(),
        takes: text(),
        default: text(),
        help: text(),
        words: message.list(text),
      })),
    })),
    functions: message.list(() => ({ name: text(), declaration: text(), help: text() })),
  };
}

import { download, resolveUrl } from "./download.js";
import { DrawList, type DrawListOptions } from "./draw-list.js";
import { MoteError } from "./errors.js";
import { checkWhole } from "./layout.js";
import { Library, type LibraryOptions } from "./library.js";
import { Grid, type GridMesh, type GridValues } from "./obstacles.js";
import { readReference, type Reference } from "./reference.js";
import * as structs from "./structs.js";
import type { Camera, VectorLike } from "./types.js";
import { leastMemory, mostMemory, Wasm } from "./wasm.js";
import { World, type WorldOptions } from "./world.js";

export interface MoteOptions {
  /** The URL or the bytes of mote.wasm. By default it is beside this file, where bundlers find it. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
  /** The most bytes that the module may use. The default and the limit is 2 GiB. */
  maxMemory?: number;
}

/** The engine. Objects from different calls of `loadMote` cannot be mixed. */
export class Mote {
  readonly #wasm: Wasm;
  readonly #worlds = new Set<World>();

  /** @internal */
  constructor(wasm: Wasm) {
    this.#wasm = wasm;
  }

  get version(): string {
    return this.#alive.text(this.#wasm.exports.mote_version());
  }

  library(options: LibraryOptions = {}): Library {
    return new Library(this.#alive, options, this.#worlds);
  }

  world(options: WorldOptions = {}): World {
    return new World(this.#alive, options, this.#worlds);
  }

  /** Keep one for each camera, because a list reuses its memory from frame to frame. */
  drawList(options: DrawListOptions = {}): DrawList {
    return new DrawList(this.#alive, options);
  }

  grid(source: GridValues | GridMesh): Grid {
    return new Grid(this.#alive, source);
  }

  /** A perspective camera with Y up. The field of view is vertical. */
  lookAt(eye: VectorLike, target: VectorLike, { fieldOfView = 45, aspect = 1 } = {}): Camera {
    const wasm = this.#alive;
    return wasm.get(structs.camera, "mote.lookAt", (exports, result) =>
      exports.mote_camera_look_at(
        wasm.put(structs.vec3, eye, "eye"),
        wasm.put(structs.vec3, target, "target"),
        fieldOfView,
        aspect,
        result,
      ),
    );
  }

  reference(): Reference {
    return readReference(this.#alive);
  }

  /** Disposes everything that it made. The memory is freed when nothing refers to them any more. */
  dispose(): void {
    this.#wasm.isDisposed = true;
    this.#worlds.clear();
  }

  get #alive(): Wasm {
    if (this.#wasm.isDisposed) throw new MoteError("disposed", "this Mote has been disposed");
    return this.#wasm;
  }
}

async function compile(source: NonNullable<MoteOptions["wasm"]>): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const bytes = typeof source === "string" || source instanceof URL ? await download(resolveUrl(source)) : source;
  return WebAssembly.compile(bytes).catch((cause: unknown) => {
    throw new MoteError(
      "cannot-load",
      `cannot compile mote.wasm, which needs WebAssembly with SIMD and exceptions: ${String(cause)}`,
      { cause },
    );
  });
}

/** Fetches and starts the engine. */
export async function loadMote({ wasm, maxMemory = mostMemory }: MoteOptions = {}): Promise<Mote> {
  checkWhole(maxMemory, "maxMemory", leastMemory, mostMemory);
  return new Mote(await Wasm.instantiate(await compile(wasm ?? new URL("./mote.wasm", import.meta.url)), maxMemory));
}

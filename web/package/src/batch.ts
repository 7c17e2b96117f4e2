// A batch is one draw call. docs/materials.md describes its shaders' inputs.
import { Cache } from "./cache.js";
import { present } from "./errors.js";
import type { Pointer } from "./exports.js";
import { Message, type Span } from "./message.js";
import type { Instance } from "./types.js";
import type { Wasm } from "./wasm.js";
import type { World } from "./world.js";

// These are in the order of their C++ enumerations, and have the spelling of material scripts.
const kinds = ["sprites", "meshes", "strip"] as const;
const blendFactors = [
  "one",
  "zero",
  "dest_colour",
  "src_colour",
  "one_minus_dest_colour",
  "one_minus_src_colour",
  "dest_alpha",
  "src_alpha",
  "one_minus_dest_alpha",
  "one_minus_src_alpha",
] as const;
const comparisons = [
  "always_fail",
  "always_pass",
  "less",
  "less_equal",
  "equal",
  "not_equal",
  "greater_equal",
  "greater",
] as const;
const addressModes = ["wrap", "clamp", "mirror", "border"] as const;

export type BlendFactor = (typeof blendFactors)[number];
export type Comparison = (typeof comparisons)[number];
export type AddressMode = (typeof addressModes)[number];

/** Pixels in rows from the top, four bytes each. A list gives the same object for as long as it is in use. */
export interface Picture {
  width: number;
  height: number;
  /** Do not sample smaller mipmaps than this level. */
  lastMipmap: number;
  rgba: Uint8Array;
}

export interface BatchTexture {
  /** The name of its uniform. */
  sampler: string;
  /** The shaders draw the border themselves, so clamp for that. */
  addressU: AddressMode;
  addressV: AddressMode;
  /** Bilinear from the nearest mipmap, or else the nearest texel. */
  filtered: boolean;
  picture: Picture;
}

/** In GLSL ES 3.00. A list gives the same object for as long as it is in use. */
export interface Shaders {
  vertex: string;
  fragment: string;
  /** Where each `own_attribute_N` is among a particle's numbers in `particleData`. */
  attributes: { first: number; size: number }[];
}

export interface Batch {
  kind: (typeof kinds)[number];
  /** Its range in the list's sprites, or for a strip in the list's strip vertices. */
  first: number;
  count: number;
  /** In a merged batch, these are of the first system. */
  system: string;
  material: string;
  /** It is undefined if the batch joins several. */
  instance: Instance | undefined;
  blend: { source: BlendFactor; destination: BlendFactor; sourceAlpha: BlendFactor; destinationAlpha: BlendFactor };
  depthTest: Comparison;
  depthWrite: boolean;
  /** Which faces are not drawn, and how front faces wind on the screen. */
  cull: "none" | "back" | "front";
  clockwise: boolean;
  /** Whether it fades near the scene's depth, and whether it bends the scene's colour. */
  soft: boolean;
  refracts: boolean;
  shaders: Shaders;
  textures: BatchTexture[];
  /** The shaders' values for this batch. Those of the frame, such as `view`, are the renderer's to set. */
  uniforms: Record<string, number | Float32Array | Int32Array>;
  /** These three have an item for each sprite or strip vertex, or are empty. They are views, like the list's `sprites`. */
  readonly partIndices: Uint8Array;
  readonly particleData: Float32Array;
  readonly zAxes: Float32Array;
  /** For meshes: a position, a texture coordinate and a normal for each corner, as eight numbers. */
  mesh: Float32Array | undefined;
}

export function floatsIn(wasm: Wasm, { at, bytes }: Span): Float32Array {
  return new Float32Array(wasm.bytes.buffer, at, bytes / 4);
}

/** Reads the batches that src/web/draw_calls.cpp writes. */
export class BatchReader {
  static readonly patience = 600;

  readonly #shaders = new Cache<bigint, Shaders & { samplers: string[] }>(BatchReader.patience);
  readonly #pictures = new Cache<bigint, Picture>(BatchReader.patience);
  readonly #meshes = new Cache<bigint, Float32Array>(BatchReader.patience);
  readonly #names = new Map<Pointer, string>();

  constructor(
    private readonly wasm: Wasm,
    private readonly list: Pointer,
  ) {}

  readAll(message: Message, world: World): Batch[] {
    for (const cache of [this.#shaders, this.#pictures, this.#meshes]) cache.sweep();
    return message.list((index) => this.#read(message, index, world));
  }

  #read(message: Message, index: number, world: World): Batch {
    const { wasm } = this;
    const state = {
      kind: message.choice(kinds),
      first: message.int(),
      count: message.int(),
      system: message.text(),
      material: message.text(),
      instance: (message.long() || undefined) as Instance | undefined,
      blend: {
        source: message.choice(blendFactors),
        destination: message.choice(blendFactors),
        sourceAlpha: message.choice(blendFactors),
        destinationAlpha: message.choice(blendFactors),
      },
      depthTest: message.choice(comparisons),
      depthWrite: message.flag(),
      cull: message.choice(["none", "back", "front"] as const),
      clockwise: message.flag(),
      soft: message.flag(),
      refracts: message.flag(),
    };
    const shaders = this.#shaders.get(message.long(), () => this.#readShaders(index));
    const textures = this.#readTextures(message, shaders.samplers);
    const uniforms = this.#readUniforms(message);
    const [parts, particles, zAxes] = [message.span(), message.span(), message.span()];
    return {
      ...state,
      instance: state.instance && world.tagged(state.instance),
      shaders,
      textures,
      uniforms,
      get partIndices() {
        return wasm.bytes.subarray(parts.at, parts.at + parts.bytes);
      },
      get particleData() {
        return floatsIn(wasm, particles);
      },
      get zAxes() {
        return floatsIn(wasm, zAxes);
      },
      mesh: state.kind === "meshes" ? this.#meshes.get(message.long(), () => this.#readMesh(index)) : undefined,
    };
  }

  #readShaders(index: number): Shaders & { samplers: string[] } {
    const message = new Message(this.wasm, "list.build", (exports, result) =>
      exports.mote_web_list_shaders(this.list, index, result),
    );
    return {
      vertex: message.text(),
      fragment: message.text(),
      samplers: message.list(() => message.text()),
      attributes: message.list(() => ({ first: message.int(), size: message.int() })),
    };
  }

  #readMesh(index: number): Float32Array {
    const message = new Message(this.wasm, "list.build", (exports, result) =>
      exports.mote_web_list_mesh(this.list, index, result),
    );
    return new Float32Array(this.#copy(message.span()).buffer);
  }

  #copy({ at, bytes }: Span): Uint8Array {
    return this.wasm.bytes.slice(at, at + bytes);
  }

  #readTextures(message: Message, samplers: string[]): BatchTexture[] {
    const textures: BatchTexture[] = [];
    for (let slot = message.int(); slot >= 0; slot = message.int()) {
      const sampling = {
        addressU: message.choice(addressModes),
        addressV: message.choice(addressModes),
        filtered: message.flag(),
      };
      const key = message.long();
      const [width, height, lastMipmap, pixels] = [message.int(), message.int(), message.int(), message.span()];
      const picture = this.#pictures.get(key, () => ({ width, height, lastMipmap, rgba: this.#copy(pixels) }));
      textures.push({ sampler: present(samplers[slot]), ...sampling, picture });
    }
    return textures;
  }

  #readUniforms(message: Message): Batch["uniforms"] {
    const uniforms: Batch["uniforms"] = {};
    for (let count = message.int(); count > 0; count = message.int()) {
      const [isWhole, address] = [message.flag(), message.int()];
      const name = this.#names.get(address) ?? this.wasm.text(address);
      this.#names.set(address, name);
      if (count === 1) uniforms[name] = isWhole ? message.int() : message.float();
      else uniforms[name] = isWhole ? message.ints(count) : message.floats(count);
    }
    return uniforms;
  }
}

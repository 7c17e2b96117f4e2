import { cameraOf } from "./arguments.js";
import { BatchReader, floatsIn, type Batch } from "./batch.js";
import { Message, type Span } from "./message.js";
import { Resource } from "./resource.js";
import * as structs from "./structs.js";
import type { CameraLike, Vec3 } from "./types.js";
import type { Wasm } from "./wasm.js";
import { World } from "./world.js";

export interface DrawListOptions {
  /** Gives far fewer batches for the same picture. Such a list is right only for the camera that it was built with. */
  merge?: boolean;
  /** Sorts blended sprites from far to near across all systems and instances. */
  sortAcrossInstances?: boolean;
  /** Makes every batch of one instance, and gives it `particleData`. Such a list is not merged. */
  detailed?: boolean;
}

/** At distance d its light is `colour` × (1 − (d / `range`)²)². */
export interface PointLight {
  position: Vec3;
  range: number;
  colour: Vec3;
}

interface Contents {
  sprites: Span;
  strips: Span;
  lights: PointLight[];
  batches: Batch[];
}

const nothing: Contents = { sprites: { at: 0, bytes: 0 }, strips: { at: 0, bytes: 0 }, lights: [], batches: [] };

/**
 * What a camera sees of a world, as data that any renderer can draw. Its typed arrays are views of
 * the module's memory, not copies. Read one before your next call into Mote, or ask for it again.
 */
export class DrawList extends Resource {
  /** A sprite's numbers: centre (3), texture rotation, right (3), cell, up (3), id as a uint32, colour (4). Its corners are centre ± right ± up. */
  static readonly spriteFloats = 16;
  /** A strip vertex's numbers: position (3), texture coordinate (2), colour (4). */
  static readonly vertexFloats = 9;

  readonly #reader: BatchReader;
  #contents = nothing;

  /** @internal */
  constructor(wasm: Wasm, { detailed, merge, sortAcrossInstances }: DrawListOptions) {
    const pointer = wasm.getPointer("mote.drawList", (exports, result) =>
      exports.mote_web_list_create(detailed ? 1 : 0, merge ? 1 : 0, sortAcrossInstances ? 1 : 0, result),
    );
    super(wasm, "draw list", pointer, (list) => {
      wasm.exports.mote_web_list_destroy(list);
    });
    this.#reader = new BatchReader(wasm, pointer);
  }

  /** Lists what the camera sees, in the order in which to draw it. If it throws, the list is empty. */
  build(world: World, camera: CameraLike): void {
    const { wasm } = this;
    this.#contents = nothing;
    const message = new Message(wasm, "list.build", (exports, result) =>
      exports.mote_web_list_build(
        this.pointer,
        this.pointerOf(world, World, "a world"),
        wasm.put(structs.camera, cameraOf(camera)),
        result,
      ),
    );
    const vec3 = (): Vec3 => [message.float(), message.float(), message.float()];
    this.#contents = {
      sprites: message.span(),
      strips: message.span(),
      lights: message.list(() => ({ position: vec3(), range: message.float(), colour: vec3() })),
      batches: this.#reader.readAll(message, world),
    };
  }

  get sprites(): Float32Array {
    return floatsIn(this.wasm, this.#current.sprites);
  }

  /** Trails and ribbons. Each batch's range is one triangle strip. */
  get stripVertices(): Float32Array {
    return floatsIn(this.wasm, this.#current.strips);
  }

  get batches(): readonly Batch[] {
    return this.#current.batches;
  }

  /** The particles that are lights and can reach into the view, the most important first. */
  get lights(): readonly PointLight[] {
    return this.#current.lights;
  }

  get #current(): Contents {
    this.checkAlive();
    return this.#contents;
  }
}

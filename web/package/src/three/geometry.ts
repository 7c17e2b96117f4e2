import * as three from "three";
import type { Batch } from "../batch.js";
import { DrawList } from "../draw-list.js";
import { Stream } from "./stream.js";

/** The name of a vertex shader's input, its first number and its size. */
type Input = readonly [name: string, first: number, size: number];

const spriteInputs: Input[] = [
  ["centre_and_rotation", 0, 4],
  ["right_and_cell", 4, 4],
  ["listed_up", 8, 3],
  ["colour", 12, 4],
];
const stripInputs: Input[] = [
  ["own_position", 0, 3],
  ["own_uv", 3, 2],
  ["colour", 5, 4],
];
const cornerInputs: Input[] = [
  ["own_position", 0, 3],
  ["own_uv", 3, 2],
  ["own_normal", 5, 3],
];
const cornerFloats = 8;

/** three.js draws no strips, so their triangles are listed. Each has the winding and the last vertex that a strip gives it. */
function stripIndices(vertices: number): three.BufferAttribute {
  const indices = new Uint32Array(3 * (vertices - 2));
  for (let first = 0; first < vertices - 2; ++first) {
    indices[3 * first] = first + (first & 1);
    indices[3 * first + 1] = first + 1 - (first & 1);
    indices[3 * first + 2] = first + 2;
  }
  return new three.BufferAttribute(indices, 1);
}

/** The buffers of one batch. It serves any later batch that it `fits`. */
export class BatchGeometry {
  readonly geometry: three.BufferGeometry;
  readonly #capacity: number;
  readonly #mesh: Batch["mesh"];
  readonly #streams: { stream: Stream; read: (batch: Batch, list: DrawList) => Float32Array | Uint8Array }[] = [];

  /** Batches with the same shaders and the same layout have the same inputs. */
  static layoutOf(batch: Batch): string {
    return `${batch.kind} ${batch.particleData.length / batch.count} ${batch.zAxes.length / batch.count}`;
  }

  constructor(batch: Batch) {
    const isStrip = batch.kind === "strip";
    this.geometry = isStrip ? new three.BufferGeometry() : new three.InstancedBufferGeometry();
    this.geometry.boundingSphere = new three.Sphere();
    this.#capacity = 2 ** Math.ceil(Math.log2(Math.max(batch.count, 64)));
    this.#mesh = batch.mesh;

    const floats = isStrip ? DrawList.vertexFloats : DrawList.spriteFloats;
    this.#addStream(floats, isStrip ? stripInputs : spriteInputs, ({ first, count }, list) =>
      (isStrip ? list.stripVertices : list.sprites).subarray(first * floats, (first + count) * floats),
    );
    const attributes = batch.shaders.attributes.map(({ first, size }, index): Input => [
      `own_attribute_${index}`,
      first,
      size,
    ]);
    this.#addStream(
      batch.particleData.length / batch.count,
      [["particle", 0, 4], ...attributes],
      (one) => one.particleData,
    );
    this.#addStream(batch.zAxes.length / batch.count, [["z_axis", 0, 3]], (one) => one.zAxes);
    if (batch.partIndices.length > 0) {
      const buffer = new (isStrip ? three.BufferAttribute : three.InstancedBufferAttribute)(
        new Uint8Array(this.#capacity),
        1,
      );
      buffer.gpuType = three.IntType;
      this.geometry.setAttribute("part_index", buffer.setUsage(three.DynamicDrawUsage));
      this.#streams.push({ stream: new Stream(buffer), read: (one) => one.partIndices });
    }
    if (batch.mesh) {
      this.#addInputs(new three.InterleavedBuffer(batch.mesh, cornerFloats), cornerInputs);
      this.geometry.setDrawRange(0, batch.mesh.length / cornerFloats);
    } else {
      this.geometry.setIndex(stripIndices(isStrip ? this.#capacity : 4));
    }
  }

  fits(batch: Batch): boolean {
    return batch.count <= this.#capacity && batch.mesh === this.#mesh;
  }

  fill(batch: Batch, list: DrawList): void {
    for (const { stream, read } of this.#streams) stream.fill(list.wasm, read(batch, list));
    if (this.geometry instanceof three.InstancedBufferGeometry) this.geometry.instanceCount = batch.count;
    else this.geometry.setDrawRange(0, 3 * Math.max(batch.count - 2, 0));
  }

  #addStream(floats: number, inputs: Input[], read: (batch: Batch, list: DrawList) => Float32Array): void {
    if (floats === 0) return;
    const isInstanced = this.geometry instanceof three.InstancedBufferGeometry;
    const buffer = new (isInstanced ? three.InstancedInterleavedBuffer : three.InterleavedBuffer)(
      new Float32Array(floats * this.#capacity),
      floats,
    );
    this.#addInputs(buffer.setUsage(three.DynamicDrawUsage), inputs);
    this.#streams.push({ stream: new Stream(buffer), read });
  }

  #addInputs(buffer: three.InterleavedBuffer, inputs: Input[]): void {
    for (const [name, first, size] of inputs) {
      this.geometry.setAttribute(name, new three.InterleavedBufferAttribute(buffer, size, first));
    }
  }
}

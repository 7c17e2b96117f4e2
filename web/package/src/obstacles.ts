import { MoteError } from "./errors.js";
import type { Pointer, Triangles as TriangleArguments } from "./exports.js";
import { checkWhole, f32, i32, u32, vector } from "./layout.js";
import { Resource } from "./resource.js";
import { vec3 } from "./structs.js";
import type { Triangles, Vec3, VectorLike } from "./types.js";
import type { Wasm } from "./wasm.js";

/** In the order of `mote_shape`. */
export const shapes = ["plane", "sphere", "box", "capsule", "heightField", "distanceGrid"] as const;

/** A solid that effects with a `SceneCollider` collide with. A plane's normal and a capsule's length are its own +Y. */
export interface Obstacle {
  shape: (typeof shapes)[number];
  /** Where it will be at the end of the next update. */
  position?: VectorLike;
  rotation?: VectorLike;
  /** Of a sphere or a capsule. The default is 1. */
  radius?: number;
  /** The whole size of a box or a height field. Y is a capsule's length. The default is 1 each way. */
  size?: VectorLike;
  /** For a height field or a distance grid. The world keeps what it needs, so this may be disposed afterwards. */
  grid?: Grid;
  /** How it moves during that update. `spin` is an axis, whose length is in degrees a second. */
  velocity?: VectorLike;
  spin?: VectorLike;
}

export interface GridValues {
  /** The number of points along X, Y and Z. A height field has one along Y. */
  counts: VectorLike;
  /** X varies fastest, then Y, then Z. They are fractions of a height field's height, or distances that are negative inside. */
  values: ArrayLike<number>;
  /** The box that a distance grid's points fill. */
  min?: VectorLike;
  max?: VectorLike;
}

/** A closed mesh, to make a distance grid from. `cells`, from 2 to 256, is the number along its longest side. */
export interface GridMesh extends Triangles {
  cells?: number;
}

/** @internal */
export function putTriangles(wasm: Wasm, { vertices, indices = [] }: Triangles): TriangleArguments {
  if (vertices.length % 3 !== 0) throw new MoteError("bad-argument", "each vertex must have 3 numbers");
  return [
    wasm.putAll(f32, vertices, "vertices"),
    vertices.length / 3,
    wasm.putAll(u32, indices, "an index"),
    indices.length,
  ];
}

function createGrid(wasm: Wasm, source: GridValues | GridMesh): Pointer {
  return wasm.getPointer("mote.grid", (exports, result) => {
    if ("vertices" in source) {
      return exports.mote_grid_from_mesh(
        ...putTriangles(wasm, source),
        checkWhole(source.cells ?? 40, "cells", 2, 256),
        result,
      );
    }
    const layout = vector<Vec3>(3, i32);
    const counts = wasm.put(layout, source.counts, "counts");
    const points = layout.read(wasm.view, counts).reduce((a, b) => a * b);
    if (points !== source.values.length) {
      throw new MoteError("bad-argument", `the grid has ${points} points but ${source.values.length} values`);
    }
    const corner = (point?: VectorLike): Pointer => (point ? wasm.put(vec3, point, "a corner") : 0);
    return exports.mote_grid_create(
      counts,
      corner(source.min),
      corner(source.max),
      wasm.putAll(f32, source.values, "values"),
      result,
    );
  });
}

/** Heights or distances, for an obstacle. */
export class Grid extends Resource {
  /** @internal */
  constructor(wasm: Wasm, source: GridValues | GridMesh) {
    super(wasm, "grid", createGrid(wasm, source), (grid) => {
      wasm.exports.mote_grid_destroy(grid);
    });
  }
}

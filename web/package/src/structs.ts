// The structs of include/mote/c, field for field. Those never change, except by growing at the end.
import { MoteError } from "./errors.js";
import { f32, f64, flag, handle, i32, numbersOf, struct, u32, u64, vector, type Layout } from "./layout.js";
import type { Vec2, Vec3, Vec4, VectorLike } from "./types.js";

const pointer = u32;
export const vec2 = vector<Vec2>(2);
export const vec3 = vector<Vec3>(3);
export const vec4 = vector<Vec4>(4);
const matrix = vector<number[]>(16);

const paddedFloats = struct({ values: vec4, count: u32 });

/** From 1 to 4 numbers. */
export const floats: Layout<number[], number | VectorLike> = {
  ...paddedFloats,
  read(view, at) {
    const { values, count } = paddedFloats.read(view, at);
    return values.slice(0, count);
  },
  write(view, at, input, name) {
    const numbers = Array.from(numbersOf(input, name));
    if (!(numbers.length >= 1 && numbers.length <= 4)) {
      throw new MoteError("bad-argument", `${name} must have from 1 to 4 numbers`);
    }
    paddedFloats.write(view, at, { values: [...numbers, 0, 0, 0].slice(0, 4), count: numbers.length }, name);
  },
};

export const limits = struct({ quota: i32, emitEmitterQuota: i32, fixedSteps: i32, behaviours: u32, fileBytes: u32 });
export const worldOptions = struct({ size: u32, seed: u32, hooks: vector<number[]>(8, pointer), hasSeed: flag });
const quaternion: typeof vec4 = {
  ...vec4,
  write: (view, at, input, name) => vec4.write(view, at, input, `${name}, a quaternion,`),
};

export const transform = struct({ position: vec3, rotation: quaternion, scale: vec3 });
export const camera = struct({ view: matrix, projection: matrix, viewportHeight: f32 });

export const spawnOptions = struct({
  size: u32,
  seed: u32,
  priority: i32,
  freeWhenFinished: flag,
  reportDeaths: flag,
  reportCollisions: flag,
  fadeDistance: vec2,
  sleepAfter: f32,
  hasSeed: flag,
});

export const attributeValue = struct({ name: pointer, value: floats });

export const burstOptions = struct({
  size: u32,
  emitter: pointer,
  position: pointer,
  normal: vec3,
  velocity: vec3,
  attributes: pointer,
  attributeCount: u32,
});

export const obstacle = struct({
  shape: i32,
  position: vec3,
  rotation: quaternion,
  radius: f32,
  size: vec3,
  velocity: vec3,
  spin: vec3,
});

export const event = struct({
  instance: handle,
  system: u32,
  id: u32,
  time: f64,
  position: vec3,
  normal: vec3,
  velocity: vec3,
});

export const particle = struct({
  system: u32,
  id: u32,
  position: vec3,
  velocity: vec3,
  colour: vec4,
  size: vec2,
  rotation: f32,
  cell: f32,
  age: f32,
  lifespan: f32,
});

export const instanceInfo = struct({
  live: u64,
  emitted: u64,
  dropped: u64,
  time: f64,
  min: vec3,
  max: vec3,
  isFinished: flag,
});

export const worldStats = struct({
  live: u64,
  emitted: u64,
  died: u64,
  dropped: u64,
  instances: u64,
  activeInstances: u64,
  allocatedBytes: u64,
  failedAllocations: u64,
  lostEvents: u64,
  skippedTime: f64,
  updateTime: f64,
});

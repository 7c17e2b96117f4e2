// The plain data that passes between a program and Mote. Coordinates are right-handed with Y up,
// times are in seconds, and angles are in degrees.

export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];
export type Vec4 = [x: number, y: number, z: number, w: number];

/** An array of numbers, or an object with `x`, `y` and so on, such as a vector of three.js. */
export type VectorLike = ArrayLike<number> | { x: number; y: number; z?: number; w?: number };

/** A handle to one playing copy of an effect. It belongs to the world that spawned it. */
export type Instance = bigint & { readonly brand: "Instance" };

/** Scales, then rotates, then moves. The rotation is a quaternion. */
export interface Transform {
  position?: VectorLike;
  rotation?: VectorLike;
  /** It stretches only where particles spawn, unless the effect has `local_space`. See `World.setScale`. */
  scale?: VectorLike;
}

/** The matrices are column-major, as in WebGL and three.js. `view` must not include a scale. */
export interface Camera {
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
  /** In pixels. It sizes the points of `point_rendering`. The default is 1080. */
  viewportHeight?: number;
}

/** A `Camera`, or a camera of three.js whose matrices are up to date. */
export type CameraLike =
  Camera | { matrixWorldInverse: { elements: ArrayLike<number> }; projectionMatrix: { elements: ArrayLike<number> } };

export interface SpawnOptions {
  /** From 0 to 2³² − 1. By default the world chooses one, from its own seed and the order of spawning. */
  seed?: number;
  /** Destroys the instance in the update in which it finishes. */
  freeWhenFinished?: boolean;
  /** When the world's budget is nearly used up, instances of higher priority spawn first. */
  priority?: number;
  /** The spawn rate falls from full to zero between these distances from the nearest viewer. */
  fadeDistance?: Vec2;
  /** It stops updating after this long out of every viewer's sight. 0 means never. */
  sleepAfter?: number;
  /** Whether `World.deaths` and `World.collisions` include its particles. */
  reportDeaths?: boolean;
  reportCollisions?: boolean;
}

export interface BurstOptions {
  /** The `name` of the emitter. The default is the first. */
  emitter?: string;
  /** Where to spawn, in the world, in place of the instance's position. */
  position?: VectorLike;
  /** With `position`, the emitter's +Y axis points this way. */
  normal?: VectorLike;
  /** This is added to each new particle's own velocity. */
  velocity?: VectorLike;
  /** Values for attributes that the emitter's system declares. */
  attributes?: Record<string, number | VectorLike>;
}

/** A particle in the world, with its instance's tint and scale applied. */
export interface Particle {
  /** An index into its effect's `systems`. */
  system: number;
  /** Its serial number within that system and instance, from 0. */
  id: number;
  position: Vec3;
  velocity: Vec3;
  colour: Vec4;
  size: Vec2;
  rotation: number;
  cell: number;
  age: number;
  lifespan: number;
}

/** A particle's death or collision. */
export interface ParticleEvent {
  instance: Instance;
  system: number;
  id: number;
  /** How long the instance had played. */
  time: number;
  position: Vec3;
  /** Of the surface that was hit. It is zero for a death. */
  normal: Vec3;
  /** Just before the event. */
  velocity: Vec3;
}

/** All but `live` are totals since the start. */
export interface Counts {
  live: number;
  emitted: number;
  died: number;
  /** Particles that were not spawned because of a quota, the budget or a lack of memory. */
  dropped: number;
}

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export interface WorldStats extends Counts {
  instances: number;
  /** Those that have not finished. */
  activeInstances: number;
  allocatedBytes: number;
  failedAllocations: number;
  /** Events that were lost for lack of memory. */
  lostEvents: number;
  /** The time that instances have skipped to stay within the limit of fixed steps. */
  skippedTime: number;
  /** How long the last update took. */
  updateTime: number;
}

export interface Triangles {
  /** Three numbers for each vertex. */
  vertices: ArrayLike<number>;
  /** Three for each triangle. Without them, each three vertices are a triangle. */
  indices?: ArrayLike<number>;
}

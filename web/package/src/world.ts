import { arrayOf, cameraOf, rgbaOf, transformOf, type ColourLike, type Place } from "./arguments.js";
import { Effect } from "./effect.js";
import { MoteError } from "./errors.js";
import type { Exports, Pointer, Status } from "./exports.js";
import { checkNumber, checkObject, checkWhole, handle, numbersOf, u32, type Layout } from "./layout.js";
import { Library } from "./library.js";
import { Grid, putTriangles, shapes, type Obstacle } from "./obstacles.js";
import { Resource } from "./resource.js";
import * as structs from "./structs.js";
import type * as data from "./types.js";
import type { Instance, VectorLike } from "./types.js";
import { check, ok, staleHandle, type Wasm } from "./wasm.js";

export interface WorldOptions {
  /** From 0 to 2³² − 1. One seed and one sequence of calls give the same particles on every machine. The default is 1. */
  seed?: number;
}

/** An instance's bits above these say which world it is of. The module ignores them. */
const handleBits = 64n;
let worldCount = 0n;

/** A saved copy of a world's state, for rollback. */
export class Snapshot extends Resource {
  /** @internal The tag of the world that it was saved from. */
  tag = 0n;

  /** @internal */
  constructor(wasm: Wasm) {
    const pointer = wasm.getPointer("world.save", (exports, result) => exports.mote_snapshot_create(result));
    super(wasm, "snapshot", pointer, (snapshot) => {
      wasm.exports.mote_snapshot_destroy(snapshot);
    });
  }
}

/**
 * A world owns and simulates instances, which are playing copies of effects.
 *
 * A call with a destroyed instance changes nothing, and returns false or an empty result. A wrong
 * name or number throws a `MoteError`, and changes nothing.
 */
export class World extends Resource {
  #tag = ++worldCount;

  /** @internal */
  constructor(wasm: Wasm, { seed = 1 }: WorldOptions, all: Set<World>) {
    const pointer = wasm.getPointer("mote.world", (exports, result) =>
      exports.mote_world_create(
        wasm.put(structs.worldOptions, { size: structs.worldOptions.size, seed, hasSeed: true }),
        result,
      ),
    );
    super(wasm, "world", pointer, (world) => {
      all.delete(this);
      wasm.exports.mote_world_destroy(world);
    });
    all.add(this);
  }

  /** Starts an instance of the effect. */
  spawn(effect: Effect, at: Place = {}, options: data.SpawnOptions = {}): Instance {
    if (!(effect instanceof Effect))
      throw new MoteError("bad-argument", "world.spawn needs an effect from library.effect(name)");
    const { wasm } = this;
    const given = {
      ...checkObject(options, "the options"),
      size: structs.spawnOptions.size,
      hasSeed: options.seed !== undefined,
      sleepAfter: options.sleepAfter === 0 ? -1 : options.sleepAfter,
    };
    const library = this.pointerOf(effect.library, Library, "a library");
    const made = wasm.get(
      handle,
      "world.spawn",
      (exports, result) =>
        exports.mote_spawn(
          this.pointer,
          library,
          wasm.putText(effect.name),
          this.#putPlace(at),
          wasm.put(structs.spawnOptions, given),
          result,
        ),
      `the library no longer has '${effect.name}'`,
    );
    return this.tagged(made);
  }

  /** @internal */
  tagged(instance: Instance): Instance {
    return (instance | (this.#tag << handleBits)) as Instance;
  }

  /** Removes the instance and its particles at once. */
  destroy(instance: Instance): boolean {
    return this.#on(instance, "destroy", (exports, world) => exports.mote_destroy(world, instance));
  }

  /** Advances every instance. If memory runs out, fewer particles are born; `stats` counts that. */
  update(seconds: number): void {
    check(
      this.wasm.exports.mote_world_update(this.pointer, checkNumber(seconds, "the seconds of world.update", 0, 1e6)),
      "world.update",
    );
  }

  /** Advances one instance, so that it is under way when it is first seen. */
  prewarm(instance: Instance, seconds: number, step = 1 / 60): boolean {
    return this.#on(instance, "prewarm", (exports, world) =>
      exports.mote_prewarm(world, instance, checkNumber(seconds, "seconds", 0), checkNumber(step, "the step", 0)),
    );
  }

  /** Brings one instance to the state that it has at that time, starting it again if it is past that. */
  seek(instance: Instance, time: number, step = 1 / 60): boolean {
    return this.#on(instance, "seek", (exports, world) =>
      exports.mote_seek(world, instance, checkNumber(time, "the time", 0), checkNumber(step, "the step", 0)),
    );
  }

  /** Sets where the instance will be at the end of the next update. Births are spread along the way. */
  move(instance: Instance, to: Place): boolean {
    return this.#on(instance, "move", (exports, world) => exports.mote_move(world, instance, this.#putPlace(to)));
  }

  /** Moves it at once, with no births along the way. */
  teleport(instance: Instance, to: Place): boolean {
    return this.#on(instance, "teleport", (exports, world) =>
      exports.mote_teleport(world, instance, this.#putPlace(to)),
    );
  }

  /** Stops the emitters. Live particles play on. */
  stop(instance: Instance): boolean {
    return this.#on(instance, "stop", (exports, world) => exports.mote_stop(world, instance));
  }

  /** Starts the emitters again from the beginning. Live particles play on. */
  restart(instance: Instance): boolean {
    return this.#on(instance, "restart", (exports, world) => exports.mote_restart(world, instance));
  }

  /** Spawns that many particles at the start of the instance's next step. */
  burst(instance: Instance, count: number, options: data.BurstOptions = {}): boolean {
    const { wasm } = this;
    const burst = (exports: Exports, world: Pointer): Status => {
      const values = Object.entries(options.attributes ?? {}).map(([name, value]) => ({
        name: wasm.putText(name),
        value,
      }));
      const given = wasm.put(structs.burstOptions, {
        ...options,
        size: structs.burstOptions.size,
        emitter: wasm.putText(options.emitter ?? ""),
        position: options.position ? wasm.put(structs.vec3, options.position, "position") : 0,
        attributes: wasm.putAll(structs.attributeValue, values, "attributes"),
        attributeCount: values.length,
      });
      return exports.mote_burst(world, instance, checkWhole(count, "count", 0, 1e9), given);
    };
    return this.#on(instance, "burst", burst, "the effect has no such emitter, or no such attribute of that size");
  }

  /** The value must have as many numbers as the script declares. */
  setParameter(instance: Instance, name: string, value: number | VectorLike): boolean {
    const { wasm } = this;
    const set = (exports: Exports, world: Pointer): Status =>
      exports.mote_set_parameter_vector(
        world,
        instance,
        wasm.putText(name),
        wasm.put(structs.floats, value, name),
        numbersOf(value).length,
      );
    return this.#on(instance, "setParameter", set, `the effect declares no parameter '${name}'`);
  }

  parameter(instance: Instance, name: string): number[] | undefined {
    const get = (exports: Exports, world: Pointer, result: Pointer): Status =>
      exports.mote_get_parameter_vector(world, instance, this.wasm.putText(name), result);
    return this.#ask(instance, "parameter", structs.floats, get, `the effect declares no parameter '${name}'`);
  }

  /** Gives new triangles to the `MeshSurface` emitters whose `host_mesh` is `name`. */
  setMesh(instance: Instance, name: string, mesh: data.Triangles): boolean {
    const set = (exports: Exports, world: Pointer): Status =>
      exports.mote_set_mesh(world, instance, this.wasm.putText(name), ...putTriangles(this.wasm, mesh));
    return this.#on(instance, "setMesh", set, `no emitter has the host_mesh '${name}'`);
  }

  /** From 0 to 1,000. Normal speed is 1. */
  setTimeScale(instance: Instance, scale: number): boolean {
    return this.#on(instance, "setTimeScale", (exports, world) =>
      exports.mote_set_time_scale(world, instance, checkNumber(scale, "the time scale", 0, 1000)),
    );
  }

  setPaused(instance: Instance, paused = true): boolean {
    return this.#on(instance, "setPaused", (exports, world) =>
      exports.mote_set_paused(world, instance, paused ? 1 : 0),
    );
  }

  /** Multiplies the colours of its particles by red, green, blue and alpha. */
  setTint(instance: Instance, tint: ColourLike): boolean {
    return this.#on(instance, "setTint", (exports, world) =>
      exports.mote_set_tint(world, instance, this.wasm.put(structs.vec4, rgbaOf(tint), "tint")),
    );
  }

  /** Resizes the whole effect: its shapes, speeds, forces and sprites. */
  setScale(instance: Instance, scale: number): boolean {
    return this.#on(instance, "setScale", (exports, world) =>
      exports.mote_set_scale(world, instance, checkNumber(scale, "the scale", 1e-6, 1e6)),
    );
  }

  /** Limits the number of particles in the world. `Infinity`, the default, is no limit. No live particle is killed. */
  setBudget(particles: number): void {
    const limit =
      particles === Infinity ? -1n : BigInt(checkWhole(particles, "the budget", 0, Number.MAX_SAFE_INTEGER));
    check(this.wasm.exports.mote_world_set_budget(this.pointer, limit), "world.setBudget");
  }

  /** Sets the cameras that `fadeDistance` and `sleepAfter` go by. */
  setViewers(cameras: readonly data.CameraLike[]): void {
    this.#run("setViewers", (exports, world) =>
      exports.mote_world_set_viewers(
        world,
        this.wasm.putAll(structs.camera, arrayOf(cameras, "the viewers").map(cameraOf), "a camera"),
        cameras.length,
      ),
    );
  }

  /** Sets the solids that effects with a `SceneCollider` collide with, until the next call. */
  setObstacles(obstacles: readonly Obstacle[]): void {
    const grids = arrayOf(obstacles, "the obstacles").map(({ grid }) =>
      grid ? this.pointerOf(grid, Grid, "a grid") : 0,
    );
    const inputs = obstacles.map((one) => {
      if (!shapes.includes(one.shape))
        throw new MoteError("bad-argument", `'${one.shape}' is not a shape; use ${shapes.join(", ")}`);
      return { ...one, radius: one.radius ?? 1, size: one.size ?? [1, 1, 1], shape: shapes.indexOf(one.shape) };
    });
    const { wasm } = this;
    this.#run("setObstacles", (exports, world) =>
      exports.mote_world_set_grid_obstacles(
        world,
        wasm.putAll(structs.obstacle, inputs, "an obstacle"),
        wasm.putAll(u32, grids, "grids"),
        inputs.length,
      ),
    );
  }

  /** Moves the origin, for a game that keeps its coordinates small. Everything keeps its place in the scene. */
  shiftOrigin(newOrigin: VectorLike): void {
    this.#run("shiftOrigin", (exports, world) =>
      exports.mote_world_shift_origin(world, this.wasm.put(structs.vec3, newOrigin, "the origin")),
    );
  }

  /** Saves the world's state. Pass an earlier snapshot to use its memory again. */
  save(into?: Snapshot): Snapshot {
    this.checkAlive();
    const snapshot = into ?? new Snapshot(this.wasm);
    try {
      this.#run("save", (exports, world) =>
        exports.mote_world_save(world, this.pointerOf(snapshot, Snapshot, "a snapshot")),
      );
    } catch (error) {
      if (!into) snapshot.dispose();
      throw error;
    }
    snapshot.tag = this.#tag;
    return snapshot;
  }

  /** The same calls then give the same results as they did after the save. Instances from that time are valid again. */
  restore(snapshot: Snapshot): void {
    this.#run("restore", (exports, world) =>
      exports.mote_world_restore(world, this.pointerOf(snapshot, Snapshot, "a snapshot")),
    );
    this.#tag = snapshot.tag;
  }

  /** The deaths of the last update, in instances that have `reportDeaths`. */
  deaths(): data.ParticleEvent[] {
    return this.#events("deaths", (exports, ...pointers) => exports.mote_world_deaths(...pointers));
  }

  /** The collisions of the last update, in instances that have `reportCollisions`. */
  collisions(): data.ParticleEvent[] {
    return this.#events("collisions", (exports, ...pointers) => exports.mote_world_collisions(...pointers));
  }

  /** The value that an attribute had at one of those events. */
  eventAttribute(event: data.ParticleEvent, name: string): number[] {
    const { wasm } = this;
    return wasm.get(
      structs.floats,
      "world.eventAttribute",
      (exports, result) =>
        exports.mote_event_attribute(this.pointer, wasm.put(structs.event, event), wasm.putText(name), result),
      `the event is not of the last update, or its system declares no attribute '${name}'`,
    );
  }

  contains(instance: Instance): boolean {
    return this.#info(instance) !== undefined;
  }

  /** Whether it has no particles and will spawn no more. */
  finished(instance: Instance): boolean {
    return this.#info(instance)?.isFinished ?? true;
  }

  /** How long it has played. */
  time(instance: Instance): number {
    return this.#info(instance)?.time ?? 0;
  }

  counts(instance: Instance): data.Counts {
    const { live = 0, emitted = 0, dropped = 0 } = this.#info(instance) ?? {};
    return { live, emitted, died: emitted - live, dropped };
  }

  /** A box that holds every corner of every sprite. It is undefined if there is nothing to draw. */
  bounds(instance: Instance): data.Bounds | undefined {
    const info = this.#info(instance);
    return info && info.min[0] <= info.max[0] ? { min: info.min, max: info.max } : undefined;
  }

  /** A copy of the particles, by system and then oldest first. It is meant for tools and tests: to draw, use a `DrawList`. */
  particles(instance: Instance): data.Particle[] {
    return this.#forParticles(instance, "particles", structs.particle, (exports, ...output) =>
      exports.mote_get_particles(this.pointer, instance, ...output),
    );
  }

  /** An attribute's value for each of `particles`. It is empty for a particle whose system does not declare it. */
  attribute(instance: Instance, name: string): number[][] {
    return this.#forParticles(instance, "attribute", structs.floats, (exports, ...output) =>
      exports.mote_get_attribute(this.pointer, instance, this.wasm.putText(name), ...output),
    );
  }

  stats(): data.WorldStats {
    return this.wasm.get(structs.worldStats, "world.stats", (exports, result) =>
      exports.mote_world_get_stats(this.pointer, result),
    );
  }

  /** The instruction set of its inner loops: "wasm" is WebAssembly's SIMD. */
  get isa(): string {
    return this.wasm.text(this.wasm.exports.mote_web_isa(this.pointer));
  }

  #putPlace(place: Place): Pointer {
    return this.wasm.put(structs.transform, transformOf(place));
  }

  #run(name: string, call: (exports: Exports, world: Pointer) => Status): void {
    check(
      this.wasm.call((exports) => call(exports, this.pointer)),
      `world.${name}`,
    );
  }

  /** Returns false if the instance has been destroyed. */
  #on(instance: Instance, name: string, call: (exports: Exports, world: Pointer) => Status, missing?: string): boolean {
    const world = this.pointer;
    if (typeof instance !== "bigint" || instance >> handleBits !== this.#tag) {
      throw new MoteError("bad-argument", `world.${name} needs an instance that this world has spawned`);
    }
    const status = this.wasm.call((exports) => call(exports, world));
    check(status === staleHandle ? ok : status, `world.${name}`, missing);
    return status === ok;
  }

  #ask<Value>(
    instance: Instance,
    name: string,
    layout: Layout<Value, never>,
    call: (exports: Exports, world: Pointer, result: Pointer) => Status,
    missing?: string,
  ): Value | undefined {
    return this.wasm.call(() => {
      const result = this.wasm.allocate(layout.size);
      const isThere = this.#on(instance, name, (exports, world) => call(exports, world, result), missing);
      return isThere ? layout.read(this.wasm.view, result) : undefined;
    });
  }

  #info(instance: Instance): ReturnType<typeof structs.instanceInfo.read> | undefined {
    return this.#ask(instance, "counts", structs.instanceInfo, (exports, world, result) =>
      exports.mote_get_info(world, instance, result),
    );
  }

  #forParticles<Value>(
    instance: Instance,
    name: string,
    layout: Layout<Value, never>,
    call: (exports: Exports, items: Pointer, room: number, count: Pointer) => Status,
  ): Value[] {
    const { wasm } = this;
    const room = this.counts(instance).live;
    return wasm.call(() => {
      const items = wasm.allocate(room * layout.size);
      const count = this.#ask(instance, name, u32, (exports, _world, result) => call(exports, items, room, result));
      return wasm.getAll(layout, items, Math.min(count ?? 0, room));
    });
  }

  #events(
    name: string,
    call: (exports: Exports, world: Pointer, events: Pointer, count: Pointer) => Status,
  ): data.ParticleEvent[] {
    const { wasm } = this;
    return wasm.call(() => {
      const first = wasm.allocate(u32.size);
      const count = wasm.get(u32, `world.${name}`, (exports, result) => call(exports, this.pointer, first, result));
      return wasm
        .getAll(structs.event, u32.read(wasm.view, first), count)
        .map((event) => ({ ...event, instance: this.tagged(event.instance) }));
    });
  }
}

// The functions of the WebAssembly module. The build exports exactly those that are listed here.
// include/mote/c describes most of them, and src/web the rest.

/** An address in the module's memory. */
export type Pointer = number;
/** A `mote_status`. */
export type Status = number;

export interface Exports {
  _initialize(): void;
  malloc(bytes: number): Pointer;
  free(memory: Pointer): void;
  mote_version(): Pointer;

  mote_web_reference(message: Pointer): Status;
  mote_web_library_create(store: number, advise: number, limits: Pointer, library: Pointer): Status;
  mote_web_library_destroy(library: Pointer): void;
  mote_web_library_list_again(library: Pointer): void;
  mote_web_library_report(library: Pointer, message: Pointer): Status;
  mote_web_effect(library: Pointer, name: Pointer, message: Pointer): Status;
  mote_library_load(library: Pointer, path: Pointer): Status;
  mote_library_load_text(library: Pointer, text: Pointer, size: number, path: Pointer): Status;
  mote_library_reload(library: Pointer, worlds: Pointer, count: number, hasChanged: Pointer): Status;

  mote_world_create(options: Pointer, world: Pointer): Status;
  mote_world_destroy(world: Pointer): void;
  mote_web_isa(world: Pointer): Pointer;
  mote_world_update(world: Pointer, dt: number): Status;
  mote_world_set_budget(world: Pointer, particles: bigint): Status;
  mote_world_set_viewers(world: Pointer, cameras: Pointer, count: number): Status;
  mote_world_set_grid_obstacles(world: Pointer, obstacles: Pointer, grids: Pointer, count: number): Status;
  mote_world_shift_origin(world: Pointer, origin: Pointer): Status;
  mote_world_get_stats(world: Pointer, stats: Pointer): Status;
  mote_world_deaths(world: Pointer, events: Pointer, count: Pointer): Status;
  mote_world_collisions(world: Pointer, events: Pointer, count: Pointer): Status;
  mote_event_attribute(world: Pointer, event: Pointer, name: Pointer, value: Pointer): Status;

  mote_spawn(world: Pointer, library: Pointer, name: Pointer, at: Pointer, options: Pointer, instance: Pointer): Status;
  mote_destroy(world: Pointer, instance: bigint): Status;
  mote_move(world: Pointer, instance: bigint, to: Pointer): Status;
  mote_teleport(world: Pointer, instance: bigint, to: Pointer): Status;
  mote_stop(world: Pointer, instance: bigint): Status;
  mote_restart(world: Pointer, instance: bigint): Status;
  mote_seek(world: Pointer, instance: bigint, time: number, step: number): Status;
  mote_prewarm(world: Pointer, instance: bigint, seconds: number, step: number): Status;
  mote_burst(world: Pointer, instance: bigint, count: number, options: Pointer): Status;
  mote_set_parameter_vector(world: Pointer, instance: bigint, name: Pointer, values: Pointer, count: number): Status;
  mote_get_parameter_vector(world: Pointer, instance: bigint, name: Pointer, value: Pointer): Status;
  mote_set_mesh(world: Pointer, instance: bigint, name: Pointer, ...triangles: Triangles): Status;
  mote_set_tint(world: Pointer, instance: bigint, rgba: Pointer): Status;
  mote_set_scale(world: Pointer, instance: bigint, scale: number): Status;
  mote_set_time_scale(world: Pointer, instance: bigint, scale: number): Status;
  mote_set_paused(world: Pointer, instance: bigint, paused: number): Status;
  mote_get_info(world: Pointer, instance: bigint, info: Pointer): Status;
  mote_get_particles(world: Pointer, instance: bigint, particles: Pointer, room: number, count: Pointer): Status;
  mote_get_attribute(
    world: Pointer,
    instance: bigint,
    name: Pointer,
    to: Pointer,
    room: number,
    count: Pointer,
  ): Status;

  mote_grid_create(counts: Pointer, low: Pointer, high: Pointer, values: Pointer, grid: Pointer): Status;
  mote_grid_from_mesh(...mesh: [...triangles: Triangles, cells: number, grid: Pointer]): Status;
  mote_grid_destroy(grid: Pointer): void;
  mote_snapshot_create(snapshot: Pointer): Status;
  mote_snapshot_destroy(snapshot: Pointer): void;
  mote_world_save(world: Pointer, snapshot: Pointer): Status;
  mote_world_restore(world: Pointer, snapshot: Pointer): Status;

  mote_camera_look_at(eye: Pointer, target: Pointer, fieldOfView: number, aspect: number, camera: Pointer): Status;
  mote_web_list_create(isDetailed: number, merges: number, sorts: number, list: Pointer): Status;
  mote_web_list_destroy(list: Pointer): void;
  mote_web_list_build(list: Pointer, world: Pointer, camera: Pointer, message: Pointer): Status;
  mote_web_list_shaders(list: Pointer, batch: number, message: Pointer): Status;
  mote_web_list_mesh(list: Pointer, batch: number, message: Pointer): Status;
}

export type Triangles = [vertices: Pointer, vertexCount: number, indices: Pointer, indexCount: number];

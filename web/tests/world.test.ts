// The package in Node.js: playing, events, snapshots, draw lists, disposing, and running out of memory.
import { DrawList, loadMote, MoteError, type ErrorCode, type Instance, type Mote, type World } from "mote-particles";
import { describe, expect, test } from "vitest";

const mote = await loadMote();

function play(body: string, engine: Mote = mote, options = {}): { world: World; instance: Instance } {
  const library = engine.library();
  library.loadText(`particle_system a { particle_width 2; particle_height 2; ${body} }`);
  expect(library.diagnostics).toEqual([]);
  const world = engine.world({ seed: 1 });
  const instance = world.spawn(library.effect("a"), {}, options);
  library.dispose();
  return { world, instance };
}

function step(world: World, count: number): void {
  for (let index = 0; index < count; ++index) world.update(1 / 64);
}

function failure(act: () => unknown): [ErrorCode, string] | undefined {
  try {
    act();
  } catch (error) {
    if (error instanceof MoteError) return [error.code, error.message];
    throw error;
  }
  return undefined;
}

const one =
  "emitter Point { duration -1; emission_rate 1; direction 0 1 0; velocity 8; time_to_live 2; colour 1 0.5 0.25 1 }";

describe("a world", () => {
  test("plays with SIMD, and gives each field of a particle", () => {
    const { world, instance } = play(one);
    step(world, 32);
    expect(world.isa).toBe("wasm");
    expect(world.particles(instance)).toEqual([
      {
        system: 0,
        id: 0,
        position: [0, 4, 0],
        velocity: [0, 8, 0],
        colour: [1, 0.5, 0.25, 1],
        size: [2, 2],
        rotation: 0,
        cell: 0,
        age: 0.5,
        lifespan: 2,
      },
    ]);
    expect(world.time(instance)).toBe(0.5);
    expect(world.bounds(instance)?.max[1]).toBeGreaterThan(4.9);
    expect(world.stats()).toMatchObject({
      live: 1,
      emitted: 1,
      died: 0,
      instances: 1,
      activeInstances: 1,
      failedAllocations: 0,
    });
    step(world, 128);
    expect([world.finished(instance), world.bounds(instance), world.counts(instance)]).toEqual([
      true,
      undefined,
      { live: 0, emitted: 1, died: 1, dropped: 0 },
    ]);
  });

  test("takes places as arrays, as vectors and as transforms", () => {
    const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
    for (const [place, x, y] of [
      [[1, 2, 3], 1, 6],
      [{ x: 1, y: 2, z: 3 }, 1, 6],
      [{ position: [1, 2, 3], rotation: quarterTurn }, -3, 2],
    ] as const) {
      const { world, instance } = play(one);
      world.teleport(instance, place);
      step(world, 32);
      expect(world.particles(instance)[0]?.position).toEqual(
        [x, y, 3].map((value) => expect.closeTo(value, 4) as number),
      );
    }
  });

  test("follows an instance's settings", () => {
    const { world, instance } = play(one);
    world.setTint(instance, [0.5, 1, 1, 0.5]);
    world.setScale(instance, 3);
    world.setTimeScale(instance, 0.5);
    step(world, 64);
    world.setPaused(instance, true);
    step(world, 64);
    world.shiftOrigin([5, 0, 0]);
    expect(world.particles(instance)[0]).toMatchObject({
      position: [-5, 12, 0],
      colour: [0.5, 0.5, 0.25, 0.5],
      size: [6, 6],
    });
    world.seek(instance, 0.25, 1 / 64);
    world.prewarm(instance, 0.5, 1 / 64);
    expect(world.time(instance)).toBe(0.75);
  });

  test("has parameters, bursts with attributes, and events", () => {
    const { world, instance } = play(
      `quota 99; parameter wind { default 0 0 0 } attribute heat { default 1 2 }
       emitter Point { name hits; emission_rate 0; velocity 0; time_to_live 0.5 } affector Code { on_step { velocity = wind } }`,
      mote,
      { reportDeaths: true },
    );
    world.setParameter(instance, "wind", [2, 0, 0]);
    expect(world.parameter(instance, "wind")).toEqual([2, 0, 0]);
    world.burst(instance, 3, { emitter: "hits", position: [0, 7, 0], attributes: { heat: [5, 6] } });
    step(world, 1);
    expect(world.attribute(instance, "heat")).toEqual([
      [5, 6],
      [5, 6],
      [5, 6],
    ]);
    for (let count = 0; count < 40 && world.deaths().length === 0; ++count) step(world, 1);
    const deaths = world.deaths();
    expect(deaths.map(({ id }) => id)).toEqual([0, 1, 2]);
    expect(deaths[0]).toMatchObject({ instance, system: 0, time: 0.5, position: [1, 7, 0], velocity: [2, 0, 0] });
    expect(deaths.map((event) => world.eventAttribute(event, "heat"))[2]).toEqual([5, 6]);
  });

  test("collides with obstacles of each shape", () => {
    const corners = [-5, -5, -5, 5, -5, -5, -5, 5, -5, 5, 5, -5, -5, -5, 5, 5, -5, 5, -5, 5, 5, 5, 5, 5];
    const faces = [
      0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
    ];
    for (const obstacle of [
      { shape: "plane", position: [0, 5, 0] },
      { shape: "sphere", radius: 5 },
      { shape: "box", size: [9, 10, 9] },
      { shape: "capsule", radius: 2, size: [1, 10, 1] },
      { shape: "heightField", size: [9, 10, 9], grid: mote.grid({ counts: [2, 1, 2], values: [0.5, 0.5, 0.5, 0.5] }) },
      { shape: "distanceGrid", grid: mote.grid({ vertices: corners, indices: faces }) },
    ] as const) {
      const { world } = play(
        "emitter Point { position 0 9 0; direction 0 -1 0; velocity 20; duration -1; emission_rate 1 } affector SceneCollider {}",
        mote,
        { reportCollisions: true },
      );
      world.setObstacles([obstacle]);
      for (let count = 0; count < 40 && world.collisions().length === 0; ++count) step(world, 1);
      expect(world.collisions()[0]?.position[1], obstacle.shape).toBeCloseTo(5, 0);
      expect(world.collisions()[0]?.normal[1], obstacle.shape).toBeCloseTo(1, 1);
    }
  });

  test("emits from a host's mesh, and within a budget and a distance", () => {
    const { world, instance } = play(
      "quota 999; emitter MeshSurface { host_mesh skin; emission_rate 640; velocity 0 }",
      mote,
      { fadeDistance: [100, 200] },
    );
    world.setMesh(instance, "skin", { vertices: [0, 3, 0, 1, 3, 0, 0, 3, 1] });
    world.setBudget(25);
    step(world, 10);
    expect(world.particles(instance).map(({ position }) => position[1])).toEqual(Array(25).fill(3));
    world.setBudget(Infinity);
    world.setViewers([mote.lookAt([0, 0, 500], [0, 0, 0])]);
    step(world, 10);
    expect(world.counts(instance).live).toBe(25);
    world.setViewers([]);
    step(world, 10);
    expect(world.counts(instance).live).toBe(125);
  });

  test("rolls back, and tells the seed 0 from the seed 1", () => {
    const body = "quota 500; emitter Point { emission_rate 200; angle 90 }";
    const { world, instance } = play(body, mote, { seed: 0 });
    step(world, 10);
    const snapshot = world.save();
    step(world, 10);
    const first = world.particles(instance);
    world.destroy(instance);
    expect([world.contains(instance), world.stop(instance), world.particles(instance)]).toEqual([false, false, []]);
    world.restore(snapshot);
    step(world, 10);
    expect(world.particles(instance)).toEqual(first);
    const twin = mote.world();
    twin.restore(world.save());
    expect(twin.particles(instance)).toEqual(first);
    for (const options of [{ seed: 1 }, {}]) {
      const other = play(body, mote, options);
      step(other.world, 20);
      expect(other.world.particles(other.instance)).not.toEqual(first);
    }
  });

  test("names the cause of a wrong call, and goes on", async () => {
    const { world, instance } = play(`parameter p { default 1 } ${one}`);
    const stranger = (await loadMote()).world();
    const cases: [() => unknown, ErrorCode, string][] = [
      [() => world.update(NaN), "bad-argument", "world.update"],
      [() => world.update(undefined as never), "bad-argument", "from 0 to 1000000, not undefined"],
      [() => world.move(instance, [1, 2]), "bad-argument", "position must have 3 numbers"],
      [() => world.burst(instance, -1), "bad-argument", "whole number"],
      [() => world.burst(instance, 1, { emitter: "x" }), "not-found", "no such emitter"],
      [() => world.setParameter(instance, "q", 1), "not-found", "no parameter 'q'"],
      [() => world.setParameter(instance, "p", [1, 2]), "bad-argument", "wrong size"],
      [() => world.spawn("a" as never), "bad-argument", "library.effect"],
      [() => stranger.destroy(instance), "bad-argument", "that this world has spawned"],
      [() => world.move(instance, { pos: [1, 2, 3] } as never), "bad-argument", "not 'pos'"],
      [() => world.move(instance, 1 as never), "bad-argument", "[x, y, z] or a transform, not 1"],
      [() => world.move(instance, { rotation: { x: 0, y: 0, z: 0 } }), "bad-argument", "quaternion"],
      [() => world.setParameter(instance, "p", null as never), "bad-argument", "p must be a number or a vector"],
      [() => world.burst(instance, "5" as never), "bad-argument", 'not the string "5"'],
      [() => world.setObstacles({ shape: "plane" } as never), "bad-argument", "must be an array"],
      [() => mote.drawList().build(world, {} as never), "bad-argument", "view must be a matrix"],
      [() => world.stop(1 as never), "bad-argument", "an instance"],
      [() => world.setObstacles([{ shape: "cone" as never }]), "bad-argument", "'cone' is not a shape"],
      [() => world.restore(stranger.save()), "bad-argument", "another loadMote()"],
      [() => world.restore(JSON.parse("{}") as never), "bad-argument", "a snapshot is needed"],
      [() => mote.world({ seed: 0.5 }), "bad-argument", "seed"],
      [() => mote.grid({ counts: [2, 1, 2], values: [1] }), "bad-argument", "4 points but 1 values"],
    ];
    for (const [act, code, words] of cases) expect(failure(act)).toEqual([code, expect.stringContaining(words)]);
    step(world, 32);
    expect(world.particles(instance)[0]?.position).toEqual([0, 4, 0]);
  });
});

describe("a draw list", () => {
  test("gives sprites, strips, lights and batches as typed arrays", () => {
    const { world, instance } = play(`trail_time 1; light_range 30; ${one}`);
    step(world, 32);
    const list = mote.drawList({ detailed: true });
    list.build(world, mote.lookAt([0, 0, 100], [0, 0, 0]));
    expect([...list.sprites]).toEqual(
      [0, 4, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0.5, 0.25, 1].map((value) => expect.closeTo(value, 5) as number),
    );
    expect(list.lights).toEqual([{ position: [0, 4, 0], range: 30, colour: [1, 0.5, 0.25] }]);
    const [strip, sprites] = list.batches;
    expect(list.stripVertices.length).toBe((strip?.count ?? NaN) * DrawList.vertexFloats);
    expect(sprites).toMatchObject({
      kind: "sprites",
      count: 1,
      system: "a",
      instance,
      blend: { source: "src_alpha", destination: "one" },
      depthWrite: false,
    });
    expect([...(sprites?.particleData ?? [])]).toEqual([0.5, 2, 0, 0.5]);
    expect(sprites?.shaders.vertex).toMatch(/^#version 300 es/);
    const { width = 0, height = 0, rgba = [] } = sprites?.textures[0]?.picture ?? {};
    expect(rgba.length).toBe(4 * width * height || NaN);
  });

  test("can still be read after the memory has grown", async () => {
    const engine = await loadMote();
    const { world } = play(one, engine);
    step(world, 32);
    const list = engine.drawList();
    list.build(world, engine.lookAt([0, 0, 100], [0, 0, 0]));
    const before = list.sprites;
    engine.grid({ counts: [2000, 1, 2000], values: new Float32Array(4e6) });
    expect([before.length, list.sprites[1]]).toEqual([0, 4]);
  });
});

describe("disposing", () => {
  test("makes every later call throw a clear error", async () => {
    const engine = await loadMote();
    const library = engine.library();
    library.loadText("particle_system a {}");
    const [effect, world, list] = [library.effect("a"), engine.world(), engine.drawList()];
    const [instance, snapshot] = [world.spawn(effect), world.save()];
    const camera = engine.lookAt([0, 0, 1], [0, 0, 0]);
    const disposed = (kind: string): unknown => ["disposed", `this ${kind} has been disposed`];
    library.dispose();
    snapshot.dispose();
    for (const act of [
      () => library.diagnostics,
      () => library.loadText(""),
      () => library.effect("a"),
      () => library.reload(),
      () => world.spawn(effect),
    ]) {
      expect(failure(act)).toEqual(disposed("library"));
    }
    await expect(library.load("x.particle")).rejects.toThrow("this library has been disposed");
    expect(failure(() => world.restore(snapshot))).toEqual(disposed("snapshot"));
    world.dispose();
    world.dispose();
    for (const act of [
      () => world.update(1),
      () => world.particles(instance),
      () => world.stats(),
      () => world.save(),
      () => world.deaths(),
      () => list.build(world, camera),
    ]) {
      expect(failure(act)).toEqual(disposed("world"));
    }
    engine.dispose();
    expect(failure(() => list.sprites)).toEqual(disposed("draw list"));
    expect(failure(() => engine.world())).toEqual(disposed("Mote"));
  });

  test("gives the memory back", async () => {
    const engine = await loadMote({ maxMemory: 8 << 20 });
    for (let round = 0; round < 200; ++round) {
      const { world } = play("quota 9999; emitter Point { duration -1; emission_rate 9999 }", engine);
      step(world, 1);
      const [list, snapshot] = [engine.drawList(), world.save()];
      list.build(world, engine.lookAt([0, 0, 100], [0, 0, 0]));
      expect(list.sprites.length).toBe(9999 * DrawList.spriteFloats);
      for (const resource of [world, list, snapshot]) resource.dispose();
    }
  });
});

test("running out of memory leaves the module working", async () => {
  const engine = await loadMote({ maxMemory: 32 << 20 });
  const list = engine.drawList();
  const { world, instance } = play("quota 20000000; emitter Point { emission_rate 60000000; angle 180 }", engine);
  const camera = engine.lookAt([0, 0, 100], [0, 0, 0]);
  step(world, 3);
  expect(world.stats().failedAllocations).toBeGreaterThan(0);
  for (const act of [
    () => list.build(world, camera),
    () => world.particles(instance),
    () => world.save(),
    () => engine.library().loadText(" ".repeat(9e6)),
  ]) {
    expect(failure(act)?.[0]).toBe("out-of-memory");
  }
  expect(list.batches).toEqual([]);
  world.dispose();
  const again = play(one, engine);
  step(again.world, 32);
  list.build(again.world, camera);
  expect(list.sprites[1]).toBe(4);
});

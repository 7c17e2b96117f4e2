// The renderer for three.js: its pictures beside mote::gl's, and its manners in a scene.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { afterAll, afterEach, expect, test } from "vitest";
import { readGallery } from "../gallery.ts";
import { coverage, difference, nativeTool, openHarness, pixelsOf, projectRoot } from "./support.ts";

declare const harness: typeof import("./harness.ts");

const browser = await openHarness("tests/harness.ts");
const { page } = browser;
afterAll(() => browser.close());
afterEach(() => expect(browser.errors.splice(0)).toEqual([]));

const folder = `${projectRoot}build/web/compared/`;
mkdirSync(folder, { recursive: true });

test.each(readGallery())("$title looks as mote::gl draws it", async (example) => {
  const [width, height] = [360, 240];
  const steps = Math.round(
    60 * (example.skip > 0 ? example.skip + 1 : example.seconds / (example.name === "muzzle" ? 12 : 3.5)),
  );
  const flags = {
    system: example.scene,
    time: steps / 60,
    size: `${width}x${height}`,
    eye: example.eye,
    target: example.target,
    move: example.move,
    background: example.background,
  };
  const words = Object.entries(flags).map(([name, value]) => `--${name}=${String(value)}`);
  const out = `${folder}${example.name}.gl.png`;
  const report = nativeTool(
    "render",
    example.sceneryFile,
    ...words,
    ...(example.bloom ? ["--bloom", "--tone-map"] : []),
    "--json",
    "--out",
    out,
  );
  const drawn = await page.evaluate((given) => harness.drawExample(...given), [example, steps, width, height] as [
    typeof example,
    number,
    number,
    number,
  ]);
  const [native, web] = [pixelsOf(readFileSync(out)), pixelsOf(drawn.png)];
  writeFileSync(`${folder}${example.name}.three.png`, PNG.sync.write(web));

  const { mean, far } = difference(native, web);
  writeFileSync(`${folder}${example.name}.txt`, `mean ${mean.toFixed(3)}, far ${far.toFixed(5)}\n`);
  expect(coverage(native)).toBeGreaterThan(0.01);
  // The two rasterisers differ in which pixels an edge covers.
  expect(mean).toBeLessThan(0.6);
  expect(far).toBeLessThan(0.01);
  expect(drawn.calls).toBe((JSON.parse(report) as { draw_calls: number }).draw_calls);
});

const campfire = "particle_system a { member Campfire {} }";
const still = "quota 1; emitter Point { duration -1; emission_rate 1; velocity 0; colour 0.8 0.5 0.2 1 }";
const centreOf = (png: string): number[] => [
  ...pixelsOf(png)
    .data.subarray(4 * (64 * 128 + 64))
    .subarray(0, 3),
];

test("merged draws give the same picture in fewer calls", async () => {
  const [merged, plain] = await page.evaluate(async (script) => {
    const results = [];
    for (const merge of [true, false]) {
      const { scene, camera } = await harness.sceneOf(script, { merge });
      const renderer = harness.makeRenderer(128, 128);
      results.push({ png: harness.picture(renderer, scene, camera), calls: renderer.info.render.calls });
    }
    return results;
  }, campfire);
  expect(merged?.calls).toBeLessThan(plain?.calls ?? 0);
  expect(difference(pixelsOf(merged?.png ?? ""), pixelsOf(plain?.png ?? "")).mean).toBeLessThan(0.3);
});

test("its own transform moves, turns, scales and mirrors the whole world", async () => {
  const script = `particle_system a { member Campfire {} member b {} }
    particle_system b { material c; particle_width 90; particle_height 90; ${still} }
    material c { technique { pass { cull_hardware clockwise } } }`;
  const [plain, moved, mirrored] = await page.evaluate(async (text) => {
    const { scene, camera, particles } = await harness.sceneOf(text);
    const renderer = harness.makeRenderer(128, 128);
    const first = harness.picture(renderer, scene, camera);
    particles.position.set(3, -2, 1);
    particles.rotation.set(0.4, 1, -0.3);
    particles.scale.setScalar(0.01);
    const seen = new harness.three.PerspectiveCamera(45, 1, 0.01, 20);
    seen.position.copy(particles.localToWorld(camera.position.clone()));
    seen.quaternion.copy(particles.quaternion);
    const second = harness.picture(renderer, scene, seen);
    particles.scale.x *= -1;
    return [first, second, harness.picture(renderer, scene, seen)] as const;
  }, script);
  expect(coverage(pixelsOf(plain))).toBeGreaterThan(0.08);
  expect(difference(pixelsOf(plain), pixelsOf(moved)).mean).toBeLessThan(0.1);
  const flipped = pixelsOf(mirrored);
  for (let row = 0; row < 128; ++row)
    new Uint32Array(flipped.data.buffer, flipped.data.byteOffset + 512 * row, 128).reverse();
  expect(difference(pixelsOf(plain), flipped).mean).toBeLessThan(0.3);
});

test.each([
  ["a plain target", {}, {}],
  ["a multisampled target with a stencil", { samples: 4, stencilBuffer: true }, {}],
  ["reversed depth", {}, { reversedDepthBuffer: true }],
])("soft particles fade, and colours stay the same, in %s", async (_name, targetOptions, rendererOptions) => {
  const script = `particle_system a { soft_distance 40; material m; ${still} } material m { technique { pass { scene_blend alpha_blend; depth_write off } } }`;
  const [direct = "", free = "", near = "", hidden = ""] = await page.evaluate(
    async ([text, options, parameters]) => {
      const { three } = harness;
      const { scene, camera, particles } = await harness.sceneOf(text);
      const renderer = harness.makeRenderer(128, 128, parameters);
      const target = new three.WebGLRenderTarget(128, 128, { type: three.HalfFloatType, ...options });
      const wall = new three.Mesh(new three.PlaneGeometry(900, 900), new three.MeshBasicMaterial({ color: "black" }));
      scene.add(wall);
      return [-100, -100, -10, 10].map((z, index) => {
        wall.position.z = z;
        // One list can be drawn again, against a scene that has changed.
        particles.autoUpdate = index < 2;
        return harness.picture(renderer, scene, camera, index === 0 ? undefined : target);
      });
    },
    [script, targetOptions, rendererOptions] as const,
  );
  const closeTo = (values: number[]): unknown[] => values.map((value) => expect.closeTo(value, -0.6) as unknown);
  expect(centreOf(direct)).toEqual(closeTo([204, 128, 51]));
  expect(centreOf(free)).toEqual(closeTo([204, 128, 51]));
  // A quarter of the light, in a linear target.
  expect(centreOf(near)).toEqual(closeTo([108, 65, 22]));
  expect(centreOf(hidden)).toEqual([0, 0, 0]);
});

test("haze bends the scene on the canvas", async () => {
  const script = `particle_system a { material m; particle_width 250; particle_height 250; quota 1; emitter Point { duration -1; emission_rate 1; velocity 0 } }
    material m { technique { pass { scene_blend alpha_blend; depth_write off; texture_unit { texture noise.png; use_as haze; strength 0.1 } } } }`;
  const [bent = "", straight = ""] = await page.evaluate(async (text) => {
    const { scene, camera, particles } = await harness.sceneOf(text);
    scene.background = new harness.three.Color("teal");
    scene.add(new harness.three.GridHelper(400, 12, "white", "white").rotateX(Math.PI / 2).translateY(-50));
    const renderer = harness.makeRenderer(128, 128, { antialias: true });
    return [true, false].map(
      (isVisible) => ((particles.visible = isVisible), harness.picture(renderer, scene, camera)),
    );
  }, script);
  const total = (png: string): number => pixelsOf(png).data.reduce((sum, value) => sum + value);
  expect(difference(pixelsOf(bent), pixelsOf(straight)).far).toBeGreaterThan(0.02);
  expect(total(bent) / total(straight)).toBeCloseTo(1, 1);
});

test("it draws the same after a lost context", async () => {
  const [before, after] = await page.evaluate(async (script) => {
    const { scene, camera } = await harness.sceneOf(script);
    const renderer = harness.makeRenderer(128, 128);
    const first = harness.picture(renderer, scene, camera);
    for (const [act, event] of [
      ["forceContextLoss", "webglcontextlost"],
      ["forceContextRestore", "webglcontextrestored"],
    ] as const) {
      await new Promise((done) => {
        renderer.domElement.addEventListener(event, () => setTimeout(done));
        renderer[act]();
      });
    }
    return [first, harness.picture(renderer, scene, camera)];
  }, campfire);
  expect(after).toBe(before);
  expect(browser.errors.splice(0)).toEqual([
    expect.stringContaining("Context Lost"),
    expect.stringContaining("Context Restored"),
  ]);
});

test("it draws what it listed, though the world moves on and the memory grows before the render", async () => {
  const frames = await page.evaluate(async (script) => {
    const { scene, camera, particles, world } = await harness.sceneOf(script);
    const renderer = harness.makeRenderer(128, 128);
    particles.autoUpdate = false;
    camera.updateMatrixWorld();
    // The first render makes the buffers, and the second refills them.
    return [0, 1].map(() => {
      particles.update(camera);
      const expected = harness.picture(harness.makeRenderer(128, 128), scene, camera);
      world.update(0.01);
      const sprites = particles.list?.sprites ?? new Float32Array();
      harness.mote.library().loadText(" ".repeat(sprites.buffer.byteLength));
      return { hasGrown: sprites.length === 0, expected, drawn: harness.picture(renderer, scene, camera) };
    });
  }, campfire);
  for (const { hasGrown, expected, drawn } of frames) {
    expect(hasGrown).toBe(true);
    expect(coverage(pixelsOf(drawn))).toBeGreaterThan(0.01);
    expect(drawn).toBe(expected);
  }
  expect(frames[1]?.drawn).not.toBe(frames[0]?.drawn);
});

test("it uploads from the module's memory, or from a copy near the memory's limit", async () => {
  // Their buffer has room for 65,536, and so much does not fit in the lower limit.
  const script = `particle_system a { quota 33000; particle_width 1; particle_height 1
    emitter Box { duration -1; emission_rate 33000; velocity 0; width 200; height 200 } }`;
  const [roomy, tight] = await page.evaluate(async (text) => {
    const { three } = harness;
    const results = [];
    for (const maxMemory of [64 << 20, 6 << 20]) {
      const mote = await harness.loadMote({ maxMemory });
      const [library, world] = [mote.library(), mote.world()];
      library.loadText(text);
      world.prewarm(world.spawn(library.effect("a")), 0.1);
      const particles = new harness.Particles(world);
      const camera = new three.PerspectiveCamera(45, 1, 1, 2000).translateZ(400);
      const png = harness.picture(harness.makeRenderer(128, 128), new three.Scene().add(particles), camera);
      const mesh = particles.getObjectByProperty("type", "Mesh") as InstanceType<typeof three.Mesh>;
      results.push({
        png,
        isCopy: mesh.geometry.getAttribute("colour").array.buffer !== particles.list?.sprites.buffer,
      });
    }
    return results;
  }, script);
  expect([roomy?.isCopy, tight?.isCopy]).toEqual([false, true]);
  expect(coverage(pixelsOf(roomy?.png ?? ""))).toBeGreaterThan(0.1);
  expect(tight?.png).toBe(roomy?.png);
});

test("it reuses its buffers, and frees them", async () => {
  const { held, left } = await page.evaluate(async (script) => {
    const { scene, camera, particles, world } = await harness.sceneOf(script);
    const renderer = harness.makeRenderer(32, 32);
    for (let frame = 0; frame < 120; ++frame) {
      world.update(1 / 30);
      renderer.render(scene, camera);
    }
    const { geometries } = renderer.info.memory;
    particles.dispose();
    return { held: geometries, left: { ...renderer.info.memory, programs: renderer.info.programs?.length } };
  }, campfire);
  expect(held).toBeLessThan(12);
  expect(left).toEqual({ geometries: 0, textures: 0, programs: 0 });
});

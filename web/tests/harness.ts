// The side of the renderer's tests that runs in Chromium.
import { loadMote, type World } from "mote-particles";
import { Particles, type ParticlesOptions } from "mote-particles/three";
import * as three from "three";
import { BloomRenderer } from "../playground/src/bloom.ts";
import type { Example } from "../playground/src/example.ts";
import { daylight } from "../playground/src/stage.ts";
import { simulatedHash } from "./particle-hash.ts";

export { loadMote, Particles, three };
export const mote = await loadMote();

export function hashOf(url: string, steps: number): Promise<string> {
  return simulatedHash(mote, url, steps);
}

export function makeRenderer(
  width: number,
  height: number,
  options: three.WebGLRendererParameters = {},
): three.WebGLRenderer {
  const renderer = new three.WebGLRenderer(options);
  renderer.setSize(width, height, false);
  return renderer;
}

let galleryRenderer: { renderer: three.WebGLRenderer; bloom: BloomRenderer } | undefined;

/** Draws what `mote render` draws for the example. */
export async function drawExample(
  example: Example,
  steps: number,
  width: number,
  height: number,
): Promise<{ png: string; calls: number }> {
  const [library, world] = [mote.library(), mote.world()];
  const script = `/${example.sceneryFile}`;
  await library.load(script);
  const instance = world.spawn(library.effect(example.scene));
  for (let step = 1; step <= steps; ++step) {
    if (example.move.some((speed) => speed !== 0))
      world.move(
        instance,
        example.move.map((speed) => (speed * step) / 60),
      );
    world.update(1 / 60);
  }
  if (!galleryRenderer) {
    const renderer = makeRenderer(width, height);
    galleryRenderer = { renderer, bloom: new BloomRenderer(renderer) };
  }
  const distance = new three.Vector3(...example.eye).distanceTo(new three.Vector3(...example.target));
  const camera = new three.PerspectiveCamera(30, width / height, distance / 50, distance * 50);
  camera.position.fromArray(example.eye);
  camera.lookAt(...example.target);
  const particles = new Particles(world, { colorSpace: three.SRGBColorSpace });
  Object.assign(particles.lighting, daylight);
  galleryRenderer.bloom.render(new three.Scene().add(particles), camera, example.background, example.bloom);
  const result = { png: galleryRenderer.renderer.domElement.toDataURL(), calls: particles.list?.batches.length ?? 0 };
  for (const resource of [particles, world, library]) resource.dispose();
  return result;
}

/** Plays the script's first system for a second, and makes a scene of it. The script can use the gallery's files. */
export async function sceneOf(
  script: string,
  options?: ParticlesOptions,
): Promise<{ scene: three.Scene; particles: Particles; camera: three.PerspectiveCamera; world: World }> {
  const [library, world] = [mote.library(), mote.world()];
  for (const name of ["campfire", "hit"]) await library.load(`/effects/${name}.particle`);
  const known = library.systems.length;
  if (!library.loadText(script)) throw new Error(library.diagnostics[0]?.text);
  world.prewarm(world.spawn(library.effect(library.systems[known] ?? "")), 1);
  library.dispose();
  const particles = new Particles(world, options);
  const camera = new three.PerspectiveCamera(45, 1, 1, 2000);
  camera.position.z = 400;
  return { scene: new three.Scene().add(particles), particles, camera, world };
}

/** Draws through a render target if one is given, as a composer does. */
export function picture(
  renderer: three.WebGLRenderer,
  scene: three.Scene,
  camera: three.Camera,
  target?: three.WebGLRenderTarget,
): string {
  renderer.setRenderTarget(target ?? null);
  renderer.render(scene, camera);
  if (target) {
    const quad = new three.Mesh(
      new three.PlaneGeometry(2, 2),
      new three.MeshBasicMaterial({ map: target.texture, depthTest: false }),
    );
    renderer.setRenderTarget(null);
    renderer.render(quad, new three.OrthographicCamera(-1, 1, 1, -1, -1, 1));
  }
  return renderer.domElement.toDataURL();
}

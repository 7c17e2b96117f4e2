// `fountain/10k` in Mote and in three.quarks. It runs in Chromium.
import { loadMote } from "mote-particles";
import { Particles } from "mote-particles/three";
import * as three from "three";
import * as quarks from "three.quarks";

interface Peer {
  /** Simulates a frame, and fills the buffers that three.js would upload. */
  step(): void;
  live(): number;
}

const dt = 1 / 60;

/** A draw list's buffers are in the module's memory. `Particles` also readies three.js's meshes to upload and draw them. */
async function inMote(usesThree: boolean): Promise<Peer> {
  const mote = await loadMote();
  const [library, world] = [mote.library(), mote.world()];
  await library.load("/bench/speed.particle", { files: [] });
  world.spawn(library.effect("fountain/10k"));
  const camera = new three.PerspectiveCamera(45, 1, 1, 5000);
  camera.position.set(0, 40, 900);
  camera.updateMatrixWorld();
  const [particles, list] = [new Particles(world), mote.drawList({ merge: true })];
  return {
    step() {
      world.update(dt);
      if (usesThree) particles.update(camera);
      else list.build(world, camera);
    },
    live: () => (particles.list ?? list).batches[0]?.count ?? 0,
  };
}

function inQuarks(): Peer {
  const white = new quarks.Vector3(1, 1, 1);
  const floor = {
    resolve(position: quarks.Vector3, normal: quarks.Vector3): boolean {
      normal.set(0, 1, 0);
      return position.y < 0;
    },
  };
  const system = new quarks.ParticleSystem({
    duration: 1e6,
    worldSpace: true,
    shape: new quarks.ConeEmitter({ radius: 1e-3, angle: three.MathUtils.degToRad(25) }),
    emissionOverTime: new quarks.ConstantValue(3333.333),
    startSpeed: new quarks.IntervalValue(80, 120),
    startLife: new quarks.IntervalValue(2, 4),
    startSize: new quarks.ConstantValue(2),
    material: new three.MeshBasicMaterial({ blending: three.AdditiveBlending, transparent: true }),
    behaviors: [
      new quarks.ApplyForce(new quarks.Vector3(0, -1, 0), new quarks.ConstantValue(100)),
      new quarks.ColorOverLife(
        new quarks.Gradient(
          [
            [white, 0],
            [white, 1],
          ],
          [
            [1, 0],
            [0.25, 1],
          ],
        ),
      ),
      new quarks.ApplyCollision(floor, 0.6),
    ],
  });
  system.emitter.position.y = 1;
  system.emitter.rotation.x = -Math.PI / 2;
  const batches = new quarks.BatchedRenderer();
  batches.addSystem(system);
  new three.Scene().add(batches, system.emitter).updateMatrixWorld();
  return { step: () => batches.update(dt), live: () => system.particleNum };
}

/** They take turns. Each round gives the milliseconds of a step in each. */
export async function compare(rounds: number): Promise<{ live: number[]; times: number[][] }> {
  const peers = [inQuarks(), await inMote(false), await inMote(true)];
  const time = (peer: Peer, milliseconds: number, leastSteps: number): number => {
    const start = performance.now();
    let steps = 0;
    for (; steps < leastSteps || performance.now() - start < milliseconds; ++steps) peer.step();
    return (performance.now() - start) / steps;
  };
  for (const peer of peers) time(peer, 2000, 5 / dt);
  const times = Array.from({ length: rounds }, () => peers.map((peer) => time(peer, 300, 20)));
  return { live: peers.map((peer) => peer.live()), times };
}

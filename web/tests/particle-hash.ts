import type { Mote } from "mote-particles";

/** Plays a script's first system, and gives the hash that `mote sim` prints. */
export async function simulatedHash(mote: Mote, url: string, steps: number): Promise<string> {
  const [library, world] = [mote.library(), mote.world({ seed: 1 })];
  await library.load(url);
  const effect = library.effect(library.systems[0] ?? "");
  const instance = world.spawn(effect);
  for (let step = 0; step < steps; ++step) world.update(1 / 60);

  let hash = 0xcbf29ce484222325n;
  const add = (numbers: Uint32Array | Float32Array): void => {
    for (const byte of new Uint8Array(numbers.buffer))
      hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  };
  add(Uint32Array.of(world.counts(instance).live, 0));
  for (const { system, id, position, velocity, colour, size, rotation, cell, age, lifespan } of world.particles(
    instance,
  )) {
    add(Uint32Array.of(system, id));
    add(Float32Array.of(...position, ...velocity, ...colour, ...size, rotation, cell, age, lifespan));
  }
  for (const value of effect.attributes.flatMap((name) => world.attribute(instance, name))) {
    add(Float32Array.from({ length: 4 }, (_, index) => value[index] ?? 0));
    add(Uint32Array.of(value.length));
  }
  for (const resource of [library, world]) resource.dispose();
  return hash.toString(16).padStart(16, "0");
}

import type { Vec3 } from "mote-particles";

/** One of the gallery's effects, with the staging of its picture. */
export interface Example {
  /** Its script is effects/NAME.particle. */
  name: string;
  title: string;
  /** The system that plays it amid scenery, and the file that has that. */
  scene: string;
  sceneryFile: string;
  /** The picture runs from `skip` to `seconds`. */
  skip: number;
  seconds: number;
  eye: Vec3;
  target: Vec3;
  /** The source's velocity. */
  move: Vec3;
  background: Vec3;
  bloom: boolean;
}

export function scriptOf(example: Example): string {
  return `effects/${example.name}.particle`;
}

export { Particles, type ParticlesOptions } from "./particles.js";
export type { Lighting } from "./frame-uniforms.js";

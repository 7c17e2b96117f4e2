export { MoteError, type ErrorCode } from "./errors.js";
export { loadMote, type Mote, type MoteOptions } from "./mote.js";

export type { AddressMode, Batch, BatchTexture, BlendFactor, Comparison, Picture, Shaders } from "./batch.js";
export { DrawList, type DrawListOptions, type PointLight } from "./draw-list.js";
export type { Effect, EffectParameter } from "./effect.js";
export type { Diagnostic, FileContents, Library, LibraryOptions, Limits } from "./library.js";
export type { FetchOptions } from "./media-fetcher.js";
export type { Grid, GridMesh, GridValues, Obstacle } from "./obstacles.js";
export type { AttributeHelp, Reference, TypeHelp } from "./reference.js";
export type * from "./types.js";
export type { ColourLike, Place } from "./arguments.js";
export type { Snapshot, World, WorldOptions } from "./world.js";

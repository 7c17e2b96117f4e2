// Turns the forms that a program may pass into those that the structs take.
import { MoteError } from "./errors.js";
import { checkObject, numbersOf } from "./layout.js";
import type { Camera, CameraLike, Transform, VectorLike } from "./types.js";

/** A transform, or only a position. */
export type Place = Transform | VectorLike;

/** Red, green and blue, and optionally alpha. */
export type ColourLike = VectorLike | { r: number; g: number; b: number };

export function transformOf(place: Place): Transform {
  if ("length" in checkObject(place, "a place", "[x, y, z] or a transform") || "x" in place)
    return { position: place as VectorLike };
  // An Object3D of three.js is a transform too, but its `rotation` is not the quaternion.
  const { position, rotation, quaternion, scale } = place as Transform & { quaternion?: VectorLike };
  const [unknown] = quaternion
    ? []
    : Object.keys(place).filter((key) => !["position", "rotation", "scale"].includes(key));
  if (unknown)
    throw new MoteError("bad-argument", `a transform has position, rotation and scale, but not '${unknown}'`);
  return { position, rotation: quaternion ?? rotation, scale };
}

export function cameraOf(camera: CameraLike): Required<Camera> {
  const given = checkObject(camera, "the camera");
  const {
    view,
    projection,
    viewportHeight = 1080,
  }: Camera = "projectionMatrix" in given
    ? { view: given.matrixWorldInverse.elements, projection: given.projectionMatrix.elements }
    : given;
  return {
    view: checkObject(view, "the camera's view", "a matrix"),
    projection: checkObject(projection, "the camera's projection", "a matrix"),
    viewportHeight,
  };
}

export function rgbaOf(colour: ColourLike): number[] {
  const given = checkObject(colour, "a colour");
  const numbers = "r" in given ? [given.r, given.g, given.b] : Array.from(numbersOf(given));
  return numbers.length === 3 ? [...numbers, 1] : numbers;
}

export function arrayOf<T>(items: readonly T[], name: string): readonly T[] {
  if (!Array.isArray(items)) throw new MoteError("bad-argument", `${name} must be an array`);
  return items as readonly T[];
}

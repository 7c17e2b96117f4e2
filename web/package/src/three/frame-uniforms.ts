// The values that Mote's shaders take for a whole frame.
import * as three from "three";
import type { PointLight } from "../draw-list.js";
import { numbersOf } from "../layout.js";
import type { Camera, VectorLike } from "../types.js";

/** The light on systems that are `lit`, in the object's own space. With the defaults, they look as unlit ones do. */
export interface Lighting {
  ambient: VectorLike;
  /** The way that the directional light travels, and its colour. */
  direction: VectorLike;
  colour: VectorLike;
  /** The particles' own lights come after these, and only the first eight of all are used. */
  points: PointLight[];
}

const mostPoints = 8;

export function lightUniforms(lighting: Lighting, ownLights: readonly PointLight[]): Record<string, unknown> {
  const padded = (vector: VectorLike): number[] => [...Array.from(numbersOf(vector)).slice(0, 3), 0];
  const points = [...lighting.points, ...ownLights].filter(({ range }) => range > 0).slice(0, mostPoints);
  const [places, colours] = [new Float32Array(4 * mostPoints), new Float32Array(4 * mostPoints)];
  points.forEach(({ position, range, colour }, index) => {
    places.set([...position, range], 4 * index);
    colours.set(colour, 4 * index);
  });
  return {
    ambient: padded(lighting.ambient),
    light_direction: padded(new three.Vector3().fromArray(padded(lighting.direction)).normalize()),
    light_colour: padded(lighting.colour),
    point_places: places,
    point_colours: colours,
    point_count: points.length,
  };
}

/**
 * The camera as seen from within an object. Mote's view must be rigid, so any scale or mirroring of
 * the object goes into the projection.
 */
export function cameraWithin(object: three.Object3D, camera: three.Camera): Camera {
  const whole = new three.Matrix4().multiplyMatrices(camera.matrixWorldInverse, object.matrixWorld);
  const [eye, turn] = [new three.Vector3(), new three.Quaternion()];
  whole.clone().invert().decompose(eye, turn, new three.Vector3());
  const pose = new three.Matrix4().compose(eye, turn.normalize(), new three.Vector3(1, 1, 1));
  const projection = camera.projectionMatrix.clone().multiply(whole).multiply(pose);
  const scale = whole.getMaxScaleOnAxis();
  // The shaders test some elements for exactly 0, which rounding in the products above would spoil.
  projection.elements.forEach((value, index, all) => {
    if (camera.projectionMatrix.elements[index] === 0 && Math.abs(value) < 1e-9 * scale) all[index] = 0;
  });
  // This changes no picture, but keeps W equal to the depth, as points of `point_rendering` expect.
  if (projection.elements[11] !== 0) projection.multiplyScalar(1 / scale);
  return { view: pose.invert().elements, projection: projection.elements };
}

/** Device Z is depth × x + y. Then come the depth of the far plane, and −1 if nearer is greater. */
export function depthConvention(camera: three.Camera): number[] {
  return camera.reversedDepth ? [1, 0, 0, -1] : [2, -1, 1, 1];
}

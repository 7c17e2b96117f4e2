// Estimates the work of drawing a list, from a sample of it, before the graphics card is given it.
import { DrawList, type Batch } from "mote-particles";
import { Matrix4, Vector3, Vector4, type Camera } from "three";

const samples = 32;
/** With no graphics card, these cost about as much as so many pixels. */
const [vertexCost, spriteCost] = [10, 600];

const radii = new WeakMap<Float32Array, number>();

function radiusOf(mesh: Float32Array): number {
  const radius =
    radii.get(mesh) ?? mesh.reduce((most, value, index) => (index % 8 < 3 ? Math.max(most, Math.abs(value)) : most), 0);
  radii.set(mesh, radius);
  return radius;
}

/** The share of the screen that a parallelogram covers at most, given its centre and two sides. */
function shareOfScreen(toClip: Matrix4, centre: Vector3, a: Vector3, b: Vector3): number {
  const { w } = new Vector4(centre.x, centre.y, centre.z, 1).applyMatrix4(toClip);
  const side = ({ x, y, z }: Vector3): Vector4 => new Vector4(x, y, z, 0).applyMatrix4(toClip);
  const [u, v] = [side(a), side(b)];
  const share = Math.abs(u.x * v.y - u.y * v.x) / (4 * w * w);
  return w < -Math.abs(u.w) - Math.abs(v.w) ? 0 : Math.min(Number.isNaN(share) ? 1 : share, 1);
}

function itemShare(list: DrawList, batch: Batch, index: number, toClip: Matrix4): number {
  if (batch.kind === "strip") {
    const corner = (offset: number): Vector3 =>
      new Vector3().fromArray(
        list.stripVertices,
        (batch.first + Math.min(index + offset, batch.count - 1)) * DrawList.vertexFloats,
      );
    return shareOfScreen(toClip, corner(0), corner(1).sub(corner(0)), corner(2).sub(corner(0)).multiplyScalar(0.5));
  }
  const row = (offset: number): Vector3 =>
    new Vector3().fromArray(list.sprites, (batch.first + index) * DrawList.spriteFloats + offset);
  const size = 2 * (batch.mesh ? radiusOf(batch.mesh) : 1);
  return shareOfScreen(toClip, row(0), row(4).multiplyScalar(size), row(8).multiplyScalar(size));
}

/** In units of one plain pixel. The first part falls with the resolution. */
export interface DrawingCost {
  pixels: number;
  vertices: number;
}

export function drawingCost(list: DrawList, camera: Camera, pixels: number): DrawingCost {
  const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  // Clearing and the passes after the scene cover the screen too.
  const cost = { pixels: 3 * pixels, vertices: 0 };
  for (const batch of list.batches) {
    const count = Math.min(batch.count, samples);
    let share = 0;
    for (let sample = 0; sample < count; ++sample) {
      share += itemShare(list, batch, Math.floor((sample * batch.count) / count), toClip) / count;
    }
    const itemCost = batch.kind === "strip" ? vertexCost : spriteCost + (vertexCost * (batch.mesh?.length ?? 0)) / 8;
    // The plain shaders have some 6,000 characters, and `shade` can add many more.
    const pixelCost = Math.max(batch.shaders.fragment.length / 10_000, 1);
    cost.pixels += batch.count * share * pixels * pixelCost;
    cost.vertices += batch.count * itemCost;
  }
  return cost;
}

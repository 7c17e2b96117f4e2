import * as three from "three";
import type { Batch, Shaders } from "../batch.js";
import { Cache } from "../cache.js";
import type { DrawList } from "../draw-list.js";
import { BatchGeometry } from "./geometry.js";
import { BatchMaterial } from "./material.js";
import type { Textures } from "./textures.js";

interface Call {
  geometry: BatchGeometry;
  material: BatchMaterial;
}

/** The calls that have one pair of shaders and one layout, and how many this frame has taken. */
interface Pool {
  calls: Call[];
  used: number;
}

export type BeforeBatch = (
  renderer: three.WebGLRenderer,
  camera: three.Camera,
  batch: Batch,
  material: BatchMaterial,
) => void;

/** What one camera sees: a mesh for each batch. */
export class View extends three.Object3D {
  readonly #pools: Cache<Shaders, Map<string, Pool>>;
  /** three.js draws meshes at the same depth in the order in which they were made, so they keep their places. */
  readonly #meshes: three.Mesh[] = [];

  constructor(
    readonly list: DrawList,
    patience: number,
    private readonly beforeBatch: BeforeBatch,
  ) {
    super();
    // Its matrix stays the identity, since the shaders get the whole transform.
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false;
    this.#pools = new Cache(patience, (pools) => {
      for (const { geometry, material } of [...pools.values()].flatMap(({ calls }) => calls)) {
        geometry.geometry.dispose();
        material.dispose();
      }
    });
  }

  /** Makes its meshes draw the list, at the place of `owner` among the scene's transparent objects. */
  show(owner: three.Object3D, textures: Textures): void {
    this.#pools.sweep();
    for (const pools of this.#pools.values()) for (const pool of pools.values()) pool.used = 0;
    const { batches } = this.list;
    batches.forEach((batch, index) => {
      const { geometry, material } = this.#callFor(batch);
      geometry.fill(batch, this.list);
      geometry.geometry.boundingSphere?.center.setFromMatrixPosition(owner.matrixWorld);
      material.setBatch(batch, textures);
      const mesh = this.#meshes[index] ?? this.#addMesh(index);
      mesh.geometry = geometry.geometry;
      mesh.material = material;
      mesh.renderOrder = owner.renderOrder;
      mesh.layers.mask = owner.layers.mask;
    });
    this.#meshes.forEach((mesh, index) => (mesh.visible = index < batches.length));
  }

  release(): void {
    this.removeFromParent();
    this.#pools.sweep(0);
    this.list.dispose();
  }

  #callFor(batch: Batch): Call {
    const pools = this.#pools.get(batch.shaders, () => new Map());
    const layout = BatchGeometry.layoutOf(batch);
    const pool = pools.get(layout) ?? { calls: [], used: 0 };
    pools.set(layout, pool);
    // Batches change places as the camera moves, so any free call that fits will do.
    const fitting = pool.calls.findIndex(({ geometry }, index) => index >= pool.used && geometry.fits(batch));
    const [taken] = pool.calls.splice(fitting >= 0 ? fitting : Math.max(pool.used, pool.calls.length - 1), 1);
    if (fitting < 0) taken?.geometry.geometry.dispose();
    const call = {
      geometry: taken && fitting >= 0 ? taken.geometry : new BatchGeometry(batch),
      material: taken?.material ?? new BatchMaterial(batch.shaders),
    };
    pool.calls.splice(pool.used++, 0, call);
    return call;
  }

  #addMesh(index: number): three.Mesh {
    const mesh = new three.Mesh();
    mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
    mesh.raycast = () => undefined;
    mesh.onBeforeRender = (renderer, _scene, camera, _geometry, material) => {
      const batch = this.list.batches[index];
      if (batch && material instanceof BatchMaterial) this.beforeBatch(renderer, camera, batch, material);
    };
    this.#meshes.push(mesh);
    this.add(mesh);
    return mesh;
  }
}

import * as three from "three";
import type { Batch } from "../batch.js";
import { Cache } from "../cache.js";
import { DrawList } from "../draw-list.js";
import { MoteError } from "../errors.js";
import { World } from "../world.js";
import { cameraWithin, depthConvention, lightUniforms, type Lighting } from "./frame-uniforms.js";
import type { BatchMaterial } from "./material.js";
import { SceneCopy } from "./scene-copy.js";
import { Textures } from "./textures.js";
import { View } from "./view.js";

export interface ParticlesOptions {
  /** Whether to merge batches into as few draw calls as can be. The default is true. */
  merge?: boolean;
  /** Sorts blended sprites from far to near across all systems and instances. */
  sortAcrossInstances?: boolean;
  /**
   * What the render target holds. Effects are made in sRGB. By default they are written as that to
   * the canvas, and as linear colours to a render target, as three.js writes its own.
   */
  colorSpace?: typeof three.SRGBColorSpace | typeof three.LinearSRGBColorSpace;
}

/** The updates for which a texture, a shader or a camera's buffers are kept while unused. */
const patience = 600;

/**
 * Draws a world with `WebGLRenderer`. Add it to a scene, and call `world.update` in each frame. Its
 * own transform applies to the whole world.
 *
 * It extends `LOD` because that is the one class that three.js tells of each camera before drawing.
 */
export class Particles extends three.LOD {
  readonly lighting: Lighting = { ambient: [1, 1, 1], direction: [0, -1, 0], colour: [0, 0, 0], points: [] };
  readonly #views = new Cache<three.Camera, View>(patience, (view) => {
    view.release();
  });
  readonly #textures = new Textures(patience);
  readonly #sceneCopy = new SceneCopy();
  #view: View | undefined;
  #viewportHeight = 1080;
  #isDisposed = false;
  /** What has been worked out for the camera that is being drawn with. */
  #pass:
    | {
        renderer: three.WebGLRenderer;
        frame: number;
        camera: three.Camera;
        uniforms: Record<string, unknown>;
        hasCopy: boolean;
      }
    | undefined;

  constructor(
    readonly world: World,
    private readonly options: ParticlesOptions = {},
  ) {
    super();
    if (!(world instanceof World)) throw new MoteError("bad-argument", "Particles needs a world from mote.world()");
  }

  /** The list of the last `update`. Its `lights` can light your own scene. */
  get list(): DrawList | undefined {
    return this.#view?.list;
  }

  /** Builds what the camera sees. The renderer calls this, unless `autoUpdate` is false. */
  override update(camera: three.Camera): void {
    if (this.#isDisposed) throw new MoteError("disposed", "this Particles has been disposed");
    this.#views.sweep();
    this.#textures.cache.sweep();
    const view = (this.#view = this.#views.get(camera, () => this.#addView()));
    for (const other of this.#views.values()) other.visible = false;
    // An object with no size has no inverse, and nothing to draw.
    if (this.matrixWorld.determinant() === 0) return;
    view.list.build(this.world, { ...cameraWithin(this, camera), viewportHeight: this.#viewportHeight });
    view.show(this, this.#textures);
    view.visible = true;
  }

  /** Frees its buffers, textures and shaders, and takes it out of the scene. The world is yours to dispose. */
  override dispose(): void {
    this.#isDisposed = true;
    this.removeFromParent();
    this.#views.sweep(0);
    this.#textures.cache.sweep(0);
    this.#sceneCopy.dispose();
  }

  override clone(): this {
    const copy = new Particles(this.world, this.options);
    three.Object3D.prototype.copy.call(copy, this, false);
    Object.assign(copy.lighting, this.lighting);
    return copy as this;
  }

  #addView(): View {
    this.world.checkAlive();
    const { merge = true, sortAcrossInstances } = this.options;
    const view: View = new View(new DrawList(this.world.wasm, { merge, sortAcrossInstances }), patience, (...rest) => {
      this.#beforeBatch(view, ...rest);
    });
    this.add(view);
    return view;
  }

  /** Only now is it known what is being drawn to, and in stereo, with which eye. */
  #beforeBatch(
    view: View,
    renderer: three.WebGLRenderer,
    camera: three.Camera,
    batch: Batch,
    material: BatchMaterial,
  ): void {
    const target = renderer.getRenderTarget();
    const { frame } = renderer.info.render;
    if (this.#pass?.camera !== camera || this.#pass.renderer !== renderer || this.#pass.frame !== frame) {
      const uniforms = {
        ...cameraWithin(this, camera),
        ...lightUniforms(this.lighting, view.list.lights),
        depth_convention: depthConvention(camera),
      };
      this.#pass = { renderer, frame, camera, uniforms, hasCopy: false };
      this.#viewportHeight = renderer.getCurrentViewport(new three.Vector4()).w;
      this.#textures.gl = renderer.getContext();
    }
    // As in mote::gl, the copy has the solid particles and none of the translucent ones.
    const { batches } = view.list;
    const isFirstTranslucent = !this.#pass.hasCopy && (!batch.depthWrite || batch.soft || batch.refracts);
    if (isFirstTranslucent && batches.some((one) => one.soft || one.refracts)) {
      this.#sceneCopy.take(
        renderer,
        batches.some((one) => one.refracts),
      );
      this.#pass.hasCopy = true;
    }
    const { colour = null, depth = null } = this.#pass.hasCopy ? this.#sceneCopy : {};
    const isEncoded = target
      ? "isXRRenderTarget" in target && target.isXRRenderTarget === true
      : renderer.outputColorSpace === three.SRGBColorSpace;
    const isLinear = this.options.colorSpace ? this.options.colorSpace !== three.SRGBColorSpace : !isEncoded;
    material.setUniforms({
      ...this.#pass.uniforms,
      scene_colour: colour,
      scene_depth: depth,
      has_scene_depth: depth ? 1 : 0,
      soft_distance: depth ? batch.uniforms.soft_distance : 0,
      clamps_colour: !target || target.texture.type === three.UnsignedByteType ? 1 : 0,
      // Haze copies the scene's colours, which are already what the target holds.
      writes_linear: isLinear && !batch.refracts ? 1 : 0,
    });
  }
}

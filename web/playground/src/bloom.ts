// Draws a scene in floating point, with the bloom and the tone mapping of the `mote` tool.
import * as three from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import fragmentSource from "../../../src/tool/bloom.frag?raw";
import vertexShader from "../../../src/tool/bloom.vert?raw";

const [thresholdPass, shrinkPass, enlargePass, clipPass, toneMapPass] = [0, 1, 2, 3, 4];

export class BloomRenderer {
  /** The first is the scene's, and each further one is half as large. */
  #levels: three.WebGLRenderTarget[] = [];
  readonly #uniforms = {
    source: new three.Uniform<three.Texture | null>(null),
    glow: new three.Uniform<three.Texture | null>(null),
    pass: new three.Uniform(0),
    amount: new three.Uniform(0),
  };
  readonly #material = new three.RawShaderMaterial({
    glslVersion: three.GLSL3,
    vertexShader,
    fragmentShader: `precision highp float;\nprecision highp sampler2D;\n${fragmentSource}`,
    uniforms: this.#uniforms,
    blendSrc: three.OneFactor,
    blendDst: three.OneFactor,
    depthTest: false,
  });
  readonly #quad = new FullScreenQuad(this.#material);

  /** For antialiasing the scene. */
  samples = 0;

  constructor(private readonly renderer: three.WebGLRenderer) {
    renderer.autoClear = false;
  }

  /** The scene's colours, and the background, are sRGB values that are blended as they are. */
  render(scene: three.Scene, camera: three.Camera, background: readonly number[], hasBloom: boolean): void {
    const levels = this.#levelsFor(this.renderer.getDrawingBufferSize(new three.Vector2()));
    this.renderer.setRenderTarget(levels[0] ?? null);
    this.renderer.setClearColor(new three.Color().fromArray(background));
    this.renderer.clear();
    this.renderer.render(scene, camera);
    this.#uniforms.glow.value = null;
    if (hasBloom) {
      for (let index = 1; index < levels.length; ++index) {
        this.#run(index === 1 ? thresholdPass : shrinkPass, index - 1, index, Math.max(0.7, ...background));
      }
      for (let index = levels.length - 1; index > 1; --index) this.#run(enlargePass, index, index - 1, 0);
      this.#uniforms.glow.value = levels[1]?.texture ?? null;
    }
    this.#run(hasBloom ? toneMapPass : clipPass, 0, -1, hasBloom ? 1 / (levels.length - 1) : 0);
  }

  /** The level −1 is the canvas. */
  #run(pass: number, from: number, to: number, amount: number): void {
    this.#uniforms.pass.value = pass;
    this.#uniforms.amount.value = amount;
    this.#uniforms.source.value = this.#levels[from]?.texture ?? null;
    this.#material.blending = pass === enlargePass ? three.CustomBlending : three.NoBlending;
    this.renderer.setRenderTarget(this.#levels[to] ?? null);
    this.#quad.render(this.renderer);
  }

  #levelsFor({ x: width, y: height }: three.Vector2): three.WebGLRenderTarget[] {
    const [first] = this.#levels;
    if (first?.width === width && first.height === height && first.samples === this.samples) return this.#levels;
    for (const level of this.#levels.splice(0)) level.dispose();
    const hasFloats = ["EXT_color_buffer_float", "EXT_color_buffer_half_float"].some((name) =>
      this.renderer.extensions.has(name),
    );
    const type = hasFloats ? three.HalfFloatType : three.UnsignedByteType;
    // The smallest level is some 16 pixels across, so bloom reaches as far at any size.
    for (
      ;
      this.#levels.length < 2 || Math.min(width, height) >= 12;
      width = (width + 1) >> 1, height = (height + 1) >> 1
    ) {
      const isScene = this.#levels.length === 0;
      this.#levels.push(
        new three.WebGLRenderTarget(width, height, { type, depthBuffer: isScene, samples: isScene ? this.samples : 0 }),
      );
    }
    return this.#levels;
  }
}

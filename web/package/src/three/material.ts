import * as three from "three";
import type { Batch, Shaders } from "../batch.js";
import type { Textures } from "./textures.js";

const factors = {
  one: three.OneFactor,
  zero: three.ZeroFactor,
  dest_colour: three.DstColorFactor,
  src_colour: three.SrcColorFactor,
  one_minus_dest_colour: three.OneMinusDstColorFactor,
  one_minus_src_colour: three.OneMinusSrcColorFactor,
  dest_alpha: three.DstAlphaFactor,
  src_alpha: three.SrcAlphaFactor,
  one_minus_dest_alpha: three.OneMinusDstAlphaFactor,
  one_minus_src_alpha: three.OneMinusSrcAlphaFactor,
} as const;

const depthFunctions = {
  always_fail: three.NeverDepth,
  always_pass: three.AlwaysDepth,
  less: three.LessDepth,
  less_equal: three.LessEqualDepth,
  equal: three.EqualDepth,
  not_equal: three.NotEqualDepth,
  greater_equal: three.GreaterEqualDepth,
  greater: three.GreaterDepth,
} as const;

/** Mote's shaders, with the state of one batch. */
export class BatchMaterial extends three.RawShaderMaterial {
  #textures: Batch["textures"] = [];

  constructor({ vertex, fragment }: Shaders) {
    // three.js writes the version line itself.
    const body = (source: string): string => source.slice(source.indexOf("\n"));
    super({
      vertexShader: body(vertex),
      fragmentShader: body(fragment),
      glslVersion: three.GLSL3,
      blending: three.CustomBlending,
    });
    // three.js notes which uniforms there are when it first draws, so none may be added later.
    for (const [, name = ""] of fragment.matchAll(/uniform \w+ (\w+)/g)) this.uniforms[name] = { value: null };
  }

  setUniforms(values: Readonly<Record<string, unknown>>): void {
    for (const name in values) this.#setUniform(name, values[name]);
    this.uniformsNeedUpdate = true;
  }

  setBatch(batch: Batch, textures: Textures): void {
    const { source, destination, sourceAlpha, destinationAlpha } = batch.blend;
    this.blendSrc = factors[source];
    this.blendDst = factors[destination];
    this.blendSrcAlpha = factors[sourceAlpha];
    this.blendDstAlpha = factors[destinationAlpha];
    this.depthTest = batch.depthTest !== "always_pass" || batch.depthWrite;
    this.depthFunc = depthFunctions[batch.depthTest];
    this.depthWrite = batch.depthWrite;
    // Solid particles go with the scene's opaque objects. The others must keep their order.
    this.transparent = !(
      batch.depthWrite &&
      source === "one" &&
      destination === "zero" &&
      !batch.soft &&
      !batch.refracts
    );
    this.side =
      batch.cull === "none"
        ? three.DoubleSide
        : (batch.cull === "back") !== batch.clockwise
          ? three.FrontSide
          : three.BackSide;
    this.setUniforms(batch.uniforms);
    // A merged batch may have fewer textures than the last one, and those may have been disposed.
    for (const { sampler } of this.#textures) this.#setUniform(sampler, null);
    this.#textures = batch.textures;
    for (const texture of batch.textures) this.#setUniform(texture.sampler, textures.get(texture));
  }

  #setUniform(name: string, value: unknown): void {
    const uniform = this.uniforms[name];
    if (uniform) uniform.value = value;
  }
}

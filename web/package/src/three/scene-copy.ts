import * as three from "three";

/** A copy of what has been drawn so far, for soft particles and heat haze to read. */
export class SceneCopy {
  colour: three.Texture | null = null;
  /** It is null when drawing to the canvas, whose depth WebGL cannot copy. */
  depth: three.Texture | null = null;
  #target: three.WebGLRenderTarget | undefined;
  #canvasCopy: three.FramebufferTexture | undefined;
  #format = "";

  take(renderer: three.WebGLRenderer, needsColour: boolean): void {
    const target = renderer.getRenderTarget();
    this.colour = this.depth = null;
    if (target) this.#copyTarget(renderer, target);
    else if (needsColour) this.#copyCanvas(renderer);
  }

  dispose(): void {
    this.#target?.depthTexture?.dispose();
    this.#target?.dispose();
    this.#canvasCopy?.dispose();
    this.#target = this.#canvasCopy = undefined;
  }

  #keepOnly(...format: unknown[]): void {
    if (this.#format !== format.join()) this.dispose();
    this.#format = format.join();
  }

  #copyCanvas(renderer: three.WebGLRenderer): void {
    const { x, y } = renderer.getDrawingBufferSize(new three.Vector2());
    this.#keepOnly(x, y);
    this.colour = this.#canvasCopy ??= new three.FramebufferTexture(x, y);
    this.colour.minFilter = this.colour.magFilter = three.LinearFilter;
    renderer.copyFramebufferToTexture(this.colour);
  }

  /** A blit also resolves a multisampled target, but it needs the same formats on both sides. */
  #copyTarget(renderer: three.WebGLRenderer, from: three.WebGLRenderTarget): void {
    const { width, height, depthBuffer, stencilBuffer } = from;
    const { type, format, colorSpace } = from.texture;
    const depthType = from.depthTexture?.type ?? (stencilBuffer ? three.UnsignedInt248Type : three.UnsignedIntType);
    this.#keepOnly(width, height, depthBuffer, stencilBuffer, type, format, colorSpace, depthType);
    if (!this.#target) {
      this.#target = new three.WebGLRenderTarget(width, height, { type, depthBuffer, stencilBuffer });
      Object.assign(this.#target.texture, { format, colorSpace });
      if (depthBuffer) {
        this.#target.depthTexture = new three.DepthTexture(width, height, depthType);
        this.#target.depthTexture.format = stencilBuffer ? three.DepthStencilFormat : three.DepthFormat;
      }
    }
    const gl = renderer.getContext() as WebGL2RenderingContext;
    const source = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const [face, level] = [renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
    const viewport = renderer.getCurrentViewport(new three.Vector4());
    renderer.setRenderTarget(this.#target);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
    gl.blitFramebuffer(
      0,
      0,
      width,
      height,
      0,
      0,
      width,
      height,
      gl.COLOR_BUFFER_BIT | (depthBuffer ? gl.DEPTH_BUFFER_BIT : 0),
      gl.NEAREST,
    );
    renderer.setRenderTarget(from, face, level);
    renderer.state.viewport(viewport);
    this.colour = this.#target.texture;
    this.depth = this.#target.depthTexture;
  }
}

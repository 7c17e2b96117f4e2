import * as three from "three";
import type { BatchTexture, Picture } from "../batch.js";
import { Cache } from "../cache.js";

const wrappings = {
  wrap: three.RepeatWrapping,
  mirror: three.MirroredRepeatWrapping,
  clamp: three.ClampToEdgeWrapping,
  border: three.ClampToEdgeWrapping,
} as const;

/** A texture for each picture and way of sampling it. */
export class Textures {
  /** The context that is being drawn with. */
  gl: WebGLRenderingContext | WebGL2RenderingContext | undefined;
  readonly cache: Cache<Picture, Map<string, three.Texture>>;

  constructor(patience: number) {
    this.cache = new Cache(patience, (textures) => {
      for (const texture of textures.values()) texture.dispose();
    });
  }

  get(wanted: BatchTexture): three.Texture {
    const textures = this.cache.get(wanted.picture, () => new Map());
    const sampling = `${wanted.addressU} ${wanted.addressV} ${String(wanted.filtered)}`;
    const texture = textures.get(sampling) ?? this.#create(wanted);
    textures.set(sampling, texture);
    return texture;
  }

  #create({ picture, addressU, addressV, filtered }: BatchTexture): three.Texture {
    const texture = new three.DataTexture(picture.rgba, picture.width, picture.height);
    texture.wrapS = wrappings[addressU];
    texture.wrapT = wrappings[addressV];
    texture.magFilter = filtered ? three.LinearFilter : three.NearestFilter;
    texture.minFilter = filtered ? three.LinearMipmapNearestFilter : three.NearestFilter;
    texture.generateMipmaps = filtered;
    // three.js has no setting for this. It calls here while the texture is still bound.
    texture.onUpdate = () =>
      this.gl?.texParameteri(this.gl.TEXTURE_2D, WebGL2RenderingContext.TEXTURE_MAX_LEVEL, picture.lastMipmap);
    texture.needsUpdate = true;
    return texture;
  }
}

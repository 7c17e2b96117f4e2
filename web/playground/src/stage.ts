// The preview's canvas: its camera, its light and its drawing.
import type { Particle, Vec3, World } from "mote-particles";
import { Particles } from "mote-particles/three";
import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { BloomRenderer } from "./bloom";
import { drawingCost, type DrawingCost } from "./drawing-cost";
import { bestQuality, QualityGovernor, type Quality } from "./quality";

/** The vertical one of the gallery's pictures. */
const fieldOfView = 30;
/** A canvas that is narrower than this shows more above and below, and not less at the sides. */
const pictureAspect = 1.3;

/** A warm sun under a blue sky, as in the `mote` tool. */
export const daylight = { ambient: [0.26, 0.29, 0.36], direction: [-0.6, -0.7, -0.4], colour: [1, 0.94, 0.84] };

export class Stage {
  background: Vec3 = [0, 0, 0];
  hasBloom = false;
  /** Whether the last picture is out of date. */
  isStale = true;
  readonly governor: QualityGovernor;
  #quality = bestQuality;
  readonly #renderer: three.WebGLRenderer;
  readonly #bloom: BloomRenderer;
  readonly #scene = new three.Scene();
  readonly #camera = new three.PerspectiveCamera();
  readonly #controls: OrbitControls;
  readonly #particles: Particles;

  constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    world: World,
  ) {
    this.#renderer = new three.WebGLRenderer({ canvas, context });
    const driver = context.getExtension("WEBGL_debug_renderer_info");
    const driverName = String(context.getParameter(driver?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
    this.governor = new QualityGovernor(!/swiftshader|llvmpipe|software|basic render/i.test(driverName));
    this.#bloom = new BloomRenderer(this.#renderer);
    this.#particles = new Particles(world, { colorSpace: three.SRGBColorSpace });
    this.#particles.autoUpdate = false;
    Object.assign(this.#particles.lighting, daylight);
    this.#scene.add(this.#particles);
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.minDistance = 1e-3;
    this.#controls.maxDistance = 1e8;
    const invalidate = (): void => void (this.isStale = true);
    this.#controls.addEventListener("change", invalidate);
    canvas.addEventListener("webglcontextrestored", invalidate);
    new ResizeObserver(invalidate).observe(canvas);
    canvas.addEventListener("keydown", (event) => this.#onKey(event));
  }

  look(eye: Vec3, target: Vec3): void {
    this.#camera.position.fromArray(eye);
    this.#controls.target.fromArray(target);
    this.#controls.update();
    this.isStale = true;
  }

  /** Looks from the front and a little above at all the particles but a few strays. */
  fit(particles: readonly Particle[]): void {
    const ranked = (share: number, valueOf: (particle: Particle) => number): number =>
      Float32Array.from(particles, valueOf).sort()[Math.floor(share * (particles.length - 1))] ?? 0;
    const corner = (sign: number): three.Vector3 =>
      new three.Vector3().fromArray(
        ([0, 1, 2] as const).map(
          (axis) =>
            sign * ranked(0.99, ({ position, size }) => sign * position[axis] + Math.max(...size.map(Math.abs)) / 2),
        ),
      );
    const box = new three.Box3(corner(-1), corner(1));
    const [centre, size] = [box.getCenter(new three.Vector3()), box.getSize(new three.Vector3())];
    const half = Math.max(size.x / pictureAspect, size.y) / 2 || 100;
    const distance = Math.min((1.15 * half) / Math.tan(three.MathUtils.degToRad(fieldOfView / 2)) + size.z / 2, 1e8);
    centre.clampScalar(-1e8, 1e8);
    this.look(new three.Vector3(0, 0.25, 0.97).multiplyScalar(distance).add(centre).toArray(), centre.toArray());
  }

  /** Returns the share of the particles that could be drawn. Unless that is 1, it has drawn nothing. */
  draw(): number {
    const quality = this.governor.choose(this.#prepare());
    if (typeof quality === "number") return quality;
    this.#render(quality);
    return 1;
  }

  /** A picture that stands still is drawn once more, as well as can be. */
  refine(): void {
    if (this.#quality !== bestQuality) this.#render(bestQuality);
  }

  /** The canvas keeps its pixels only until the browser shows them, so it is drawn again. */
  picture(): Promise<Blob | null> {
    const cost = this.#prepare();
    if (typeof this.governor.choose(cost) === "number") return Promise.resolve(null);
    this.#render(bestQuality);
    return new Promise((done) => this.canvas.toBlob(done));
  }

  get #size(): [number, number] {
    const ratio = Math.min(devicePixelRatio, 2);
    return [Math.max(this.canvas.clientWidth * ratio, 1), Math.max(this.canvas.clientHeight * ratio, 1)];
  }

  #prepare(): DrawingCost {
    const [across, down] = this.#size;
    const distance = this.#controls.getDistance();
    const zoom = Math.min(across / down / pictureAspect, 1);
    Object.assign(this.#camera, {
      fov: fieldOfView,
      aspect: across / down,
      zoom,
      near: distance / 50,
      far: distance * 50,
    });
    this.#camera.updateProjectionMatrix();
    this.#camera.updateMatrixWorld();
    this.#particles.update(this.#camera);
    const { list } = this.#particles;
    return list ? drawingCost(list, this.#camera, across * down) : { pixels: 0, vertices: 0 };
  }

  #render(quality: Quality): void {
    const { scale, samples } = (this.#quality = quality);
    const [across = 1, down = 1] = this.#size.map((size) => Math.ceil(size * scale));
    if (this.canvas.width !== across || this.canvas.height !== down) this.#renderer.setSize(across, down, false);
    this.#bloom.samples = samples;
    this.#bloom.render(this.#scene, this.#camera, this.background, this.hasBloom);
    this.isStale = false;
  }

  #onKey(event: KeyboardEvent): void {
    const moves: Record<string, [around: number, down: number, zoom: number] | undefined> = {
      ArrowLeft: [-1, 0, 0],
      ArrowRight: [1, 0, 0],
      ArrowUp: [0, -1, 0],
      ArrowDown: [0, 1, 0],
      "+": [0, 0, -1],
      "=": [0, 0, -1],
      "-": [0, 0, 1],
    };
    const move = moves[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { target } = this.#controls;
    const { radius, phi, theta } = new three.Spherical().setFromVector3(this.#camera.position.clone().sub(target));
    const moved = new three.Spherical(radius * 1.12 ** move[2], phi + 0.1 * move[1], theta + 0.1 * move[0]).makeSafe();
    this.look(new three.Vector3().setFromSpherical(moved).add(target).toArray(), target.toArray());
  }
}

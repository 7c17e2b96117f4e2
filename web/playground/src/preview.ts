// The preview's controls, and the loop that plays and draws.
import type { Effect, Mote, Particle, Vec3 } from "mote-particles";
import { byId, messageOf, onClick, save, showText } from "./dom";
import type { Example } from "./example";
import { showParameters } from "./parameter-panel";
import { Player } from "./player";
import type { Looks } from "./project";
import { Stage } from "./stage";

const stillMilliseconds = 400;
const plainBackground: Vec3 = [0.05, 0.06, 0.09];

export class Preview {
  readonly #player: Player;
  readonly #stage: Stage | undefined;
  readonly #scrubber = byId("scrub", HTMLInputElement);
  readonly #background = byId("background", HTMLInputElement);
  readonly #bloom = byId("bloom", HTMLInputElement);
  #effect: Effect | undefined;
  #example: Example | undefined;
  /** When the last frame was handed to the browser, if it drew. */
  #drawnAt: number | undefined;
  #lastFrame = performance.now();
  #changedAt = 0;
  #frameMilliseconds = 0;
  #status = "";
  #failure = "";

  constructor(mote: Mote) {
    this.#player = new Player(mote.world());
    const canvas = byId("canvas", HTMLCanvasElement);
    const context = canvas.getContext("webgl2", { antialias: false, depth: false, alpha: false });
    this.#stage = context ? new Stage(canvas, context, this.#player.world) : undefined;
    showText(
      "stage-message",
      context
        ? ""
        : "This browser does not offer WebGL2, so the effect cannot be drawn. Try turning on graphics acceleration, or use another browser. You can still edit, check, share and download scripts.",
    );
    canvas.addEventListener("webglcontextlost", () =>
      showText(
        "stage-message",
        "The browser has reset its graphics. If the picture does not come back, reload the page. Your work is kept.",
      ),
    );
    canvas.addEventListener("webglcontextrestored", () => showText("stage-message", ""));
    byId("download-picture", HTMLButtonElement).disabled = !context;
    this.#listen(canvas);
    this.#setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
    requestAnimationFrame((now) => this.#frame(now));
  }

  /** Starts afresh, with the example's camera and colours if it is one. */
  open(effect: Effect | undefined, example: Example | undefined, looks: Looks | undefined): void {
    this.#player.parameters.clear();
    for (const [name, value] of looks?.parameters ?? []) this.#player.parameters.set(name, value);
    this.#background.value =
      looks?.background ??
      `#${(example?.background ?? plainBackground)
        .map((value) =>
          Math.round(255 * value)
            .toString(16)
            .padStart(2, "0"),
        )
        .join("")}`;
    this.#bloom.checked = looks?.bloom ?? example?.bloom ?? false;
    this.#applyLooks();
    this.#example = example;
    // A paused preview would otherwise show nothing.
    this.#start(effect, Math.max(example?.skip ?? 0, this.#player.isPlaying ? 0 : 0.4));
    this.#fit();
  }

  /** Goes on from the same moment with an edited effect. */
  replace(effect: Effect): void {
    const wasEmpty = this.#effect === undefined;
    this.#start(effect, this.#player.isPlaying ? Math.min(this.#player.time, 6) : this.#player.time);
    if (wasEmpty) this.#fit();
  }

  get looks(): Looks {
    return { background: this.#background.value, bloom: this.#bloom.checked, parameters: [...this.#player.parameters] };
  }

  /** Shown over the picture. */
  setStatus(text: string): void {
    this.#status = text;
  }

  #start(effect: Effect | undefined, time: number): void {
    const example = this.#example;
    // Scenery never finishes, so an example that plays once, or leaves the picture, goes by its length.
    const loops = example && (example.skip === 0 || example.move.some((speed) => speed !== 0));
    this.#effect = effect;
    this.#failure = "";
    this.#player.play(
      effect,
      { move: example?.move ?? [0, 0, 0], loopSeconds: loops ? example.seconds : undefined },
      time,
    );
    showParameters(effect?.parameters ?? [], this.#player);
    if (this.#stage) this.#stage.isStale = true;
  }

  #fit(): void {
    if (this.#example) {
      this.#stage?.look(this.#example.eye, this.#example.target);
      return;
    }
    const player = this.#player;
    const seen: Particle[] = [];
    player.rehearse(5, () => {
      if (player.instance === undefined || player.world.stats().live > 30_000) return;
      const particles = player.world.particles(player.instance);
      seen.push(...particles.filter((_, index) => index % Math.ceil(particles.length / 500) === 0));
    });
    const visible = seen.filter(({ colour }) => colour[3] > 0.03);
    this.#stage?.fit(visible.length > 0 ? visible : seen);
  }

  #listen(canvas: HTMLCanvasElement): void {
    onClick("play", () => this.#setPlaying(!this.#player.isPlaying));
    onClick("restart", () => {
      this.#player.seek(0);
      this.#setPlaying(true);
    });
    onClick("frame", () => this.#fit());
    onClick("download-picture", async () => {
      const picture = await this.#stage?.picture();
      if (picture) save(`${this.#effect?.name.replace(/\/Staged$/, "") ?? "effect"}.png`, picture);
    });
    this.#scrubber.addEventListener("input", () => {
      this.#setPlaying(false);
      this.#player.seek(this.#scrubber.valueAsNumber);
      if (this.#stage) this.#stage.isStale = true;
    });
    for (const input of [this.#background, this.#bloom]) input.addEventListener("input", () => this.#applyLooks());
    canvas.addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      this.#setPlaying(!this.#player.isPlaying);
    });
  }

  #setPlaying(isPlaying: boolean): void {
    this.#player.isPlaying = isPlaying;
    showText("play", isPlaying ? "Pause" : "Play");
  }

  #applyLooks(): void {
    if (!this.#stage) return;
    const channel = (at: number): number => parseInt(this.#background.value.slice(at, at + 2), 16) / 255;
    this.#stage.background = [channel(1), channel(3), channel(5)];
    this.#stage.hasBloom = this.#bloom.checked;
    this.#stage.isStale = true;
  }

  #frame(now: number): void {
    const [seconds, start] = [Math.max(now - this.#lastFrame, 0) / 1000, performance.now()];
    this.#lastFrame = now;
    if (this.#drawnAt !== undefined) this.#stage?.governor.noteWait((start - this.#drawnAt) / 1000);
    this.#drawnAt = undefined;
    try {
      const hasChanged = this.#player.advance(seconds);
      if (this.#stage && (hasChanged || this.#stage.isStale)) {
        this.#draw(this.#stage);
        this.#frameMilliseconds += 0.1 * (performance.now() - start - this.#frameMilliseconds);
        this.#changedAt = performance.now();
      } else if (start - this.#changedAt > stillMilliseconds) {
        this.#stage?.refine();
      }
    } catch (error) {
      this.#start(undefined, 0);
      this.#failure = `The effect was stopped: ${messageOf(error)}`;
    }
    this.#showFigures();
    requestAnimationFrame((next) => this.#frame(next));
  }

  #draw(stage: Stage): void {
    const share = stage.draw();
    if (share < 1) this.#player.cutBudget(share);
    else this.#drawnAt = performance.now();
    stage.isStale = share < 1;
  }

  #showFigures(): void {
    const player = this.#player;
    const count = (particles: number): string => particles.toLocaleString("en");
    showText("live", count(player.world.stats().live));
    showText("frame-time", this.#frameMilliseconds.toFixed(1));
    showText("time", `${player.time.toFixed(2)} s`);
    this.#scrubber.max = `${player.length}`;
    this.#scrubber.valueAsNumber = player.time;
    const limit = player.isLimited
      ? `It is held to a budget of ${count(player.budget)} particles, to keep the page responsive.`
      : "";
    showText("stage-status", this.#failure || this.#status || limit);
  }
}

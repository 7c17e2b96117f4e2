// Plays one effect in time, within a budget, so that no script can hang the page.
import type { Effect, Instance, Vec3, World } from "mote-particles";

export interface Staging {
  /** The source's velocity. */
  move: Vec3;
  /** Without this, it starts again when it has finished. */
  loopSeconds?: number;
}

const step = 1 / 60;
const mostParticles = 200_000;
/** The budget starts here, and rises while steps are quick, so that a costly effect shows itself before it is large. */
const firstBudget = 5000;
const [quickStepSeconds, slowStepSeconds] = [0.03, 0.2];
const catchUpMilliseconds = 40;
/** An effect that never ends starts again after this long, so that any moment is quick to reach. */
const longestSeconds = 160;

export class Player {
  isPlaying = true;
  /** The moment to show. The effect's own time may still be catching up with it. */
  time = 0;
  budget = firstBudget;
  /** Whether the budget has refused particles, and will rise no more. */
  isLimited = false;
  readonly parameters = new Map<string, number[]>();
  #effect: Effect | undefined;
  #staging: Staging = { move: [0, 0, 0] };
  #instance: Instance | undefined;
  #playedTime = 0;
  #finishedAt: number | undefined;

  constructor(readonly world: World) {}

  /** How far the scrubber reaches. */
  get length(): number {
    return this.#loopLength ?? Math.min(10 * 2 ** Math.ceil(Math.log2(Math.max(this.time / 10, 1))), longestSeconds);
  }

  get instance(): Instance | undefined {
    return this.#instance;
  }

  get hasCaughtUp(): boolean {
    return this.#playedTime > this.time - 1e-6;
  }

  get #loopLength(): number | undefined {
    return this.#staging.loopSeconds ?? (this.#finishedAt === undefined ? undefined : this.#finishedAt + 0.4);
  }

  play(effect: Effect | undefined, staging: Staging, time: number): void {
    this.#effect = effect;
    this.#staging = staging;
    this.#finishedAt = undefined;
    this.budget = firstBudget;
    this.isLimited = false;
    this.time = time;
    this.#respawn();
  }

  seek(time: number): void {
    this.time = time;
    if (time < this.#playedTime) this.#respawn();
  }

  /** A paused effect is played again, so that the new value shows. */
  setParameter(name: string, value: number[]): void {
    this.parameters.set(name, value);
    if (this.isPlaying) this.#applyParameters();
    else this.#respawn();
  }

  /** Starts again with that share of the particles that it has now. */
  cutBudget(share: number): void {
    this.budget = Math.floor(this.world.stats().live * share);
    this.isLimited = true;
    this.#respawn();
  }

  /** Returns whether anything has changed. */
  advance(seconds: number): boolean {
    if (this.isPlaying && this.hasCaughtUp) {
      this.time += Math.min(seconds, 0.25);
      if (this.time > (this.#loopLength ?? longestSeconds)) this.seek(0);
    }
    const [start, hasChanged] = [performance.now(), !this.hasCaughtUp];
    while (!this.hasCaughtUp && performance.now() - start < catchUpMilliseconds) {
      const left = this.time - this.#playedTime;
      this.#step(left < 1.5 * step ? left : step);
    }
    return hasChanged;
  }

  /** Plays that long at once, unless it is slow, and calls `look` along the way. Then it goes back. */
  rehearse(seconds: number, look: () => void): void {
    this.#respawn();
    const start = performance.now();
    for (let count = 1; this.#playedTime < seconds && performance.now() - start < 5 * catchUpMilliseconds; ++count) {
      this.#step(step);
      if (count % 12 === 2) look();
    }
    this.#respawn();
  }

  #respawn(): void {
    if (this.#instance !== undefined) this.world.destroy(this.#instance);
    this.#instance = this.#effect && this.world.spawn(this.#effect, {}, { seed: 1 });
    this.#playedTime = 0;
    this.#applyParameters();
  }

  #applyParameters(): void {
    for (const { name, default: initial } of this.#effect?.parameters ?? []) {
      const value = this.parameters.get(name);
      if (this.#instance !== undefined && value?.length === initial.length)
        this.world.setParameter(this.#instance, name, value);
    }
  }

  #step(seconds: number): void {
    this.#playedTime += seconds;
    if (this.#instance === undefined) return;
    const before = this.world.stats();
    this.world.move(
      this.#instance,
      this.#staging.move.map((speed) => speed * this.#playedTime),
    );
    this.world.setBudget(this.budget);
    this.world.update(seconds);
    if (this.world.finished(this.#instance)) this.#finishedAt ??= this.#playedTime;
    const { live, dropped, updateTime } = this.world.stats();
    const wasRefused = dropped > before.dropped && live >= 0.9 * this.budget;
    // A pause of the whole tab also looks slow, so a small effect is left alone.
    if (updateTime > slowStepSeconds && live > 100) {
      this.cutBudget(0.25);
    } else if (
      !this.isLimited &&
      live > this.budget / 2 &&
      this.budget < mostParticles &&
      updateTime < quickStepSeconds
    ) {
      this.budget = Math.min(4 * this.budget, mostParticles);
      // It is played again, so that the lower budget leaves no trace.
      if (wasRefused) this.#respawn();
    } else {
      this.isLimited ||= wasRefused;
    }
  }
}

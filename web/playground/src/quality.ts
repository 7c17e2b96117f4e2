// Chooses how finely to draw, from what a frame would cost and how fast this machine has been.
import type { DrawingCost } from "./drawing-cost";

export interface Quality {
  /** Of the canvas's full resolution. */
  scale: number;
  samples: number;
}

export const bestQuality: Quality = { scale: 1, samples: 4 };
const qualities = [bestQuality, ...[1, 0.75, 0.5].map((scale) => ({ scale, samples: 0 }))];

const mostAllowance = 4e9;
const [quickSeconds, slowSeconds] = [0.05, 0.12];

function costAt({ scale, samples }: Quality, { pixels, vertices }: DrawingCost): number {
  return pixels * scale ** 2 * (samples > 0 ? 2 : 1) + vertices;
}

export class QualityGovernor {
  /** A frame may always cost this much, which takes under a second on a slow machine. */
  readonly #leastLimit: number;
  #allowance: number;
  #level = 1;
  #lastCost = 0;
  #lastSeconds = 0;

  constructor(hasGraphicsCard: boolean) {
    this.#leastLimit = hasGraphicsCard ? 5e8 : 1.5e7;
    this.#allowance = this.#leastLimit / 3;
  }

  /** If even the lowest quality costs too much, it returns the share of the particles that could be drawn. */
  choose(cost: DrawingCost): Quality | number {
    // A better quality must fit with room to spare, or the picture would flicker between two.
    const fits = (quality: Quality, level: number): boolean =>
      costAt(quality, cost) * (level < this.#level ? 1.5 : 1) <= this.#allowance;
    const fitting = qualities.findIndex(fits);
    this.#level = fitting >= 0 ? fitting : qualities.length - 1;
    const quality = qualities[this.#level] ?? bestQuality;
    this.#lastCost = costAt(quality, cost);
    const most = Math.max(this.#allowance, this.#leastLimit);
    return this.#lastCost <= most ? quality : (0.7 * most) / this.#lastCost;
  }

  /** Takes how long the page waited after the last frame was drawn. */
  noteWait(seconds: number): void {
    // One long wait may have another cause, such as a shader being compiled.
    const slowest = Math.min(seconds, this.#lastSeconds);
    this.#lastSeconds = seconds;
    if (slowest > slowSeconds) {
      this.#allowance = Math.min(this.#allowance, (this.#lastCost * slowSeconds) / slowest);
    } else if (seconds < quickSeconds && this.#allowance < 8 * this.#lastCost) {
      // Frames queue up before a slow one shows, so it grows only a little at a time.
      this.#allowance = Math.min(1.15 * this.#allowance, mostAllowance);
    }
  }
}

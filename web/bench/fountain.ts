// Prints how many times as fast as three.quarks Mote is. Vitest serves only to run TypeScript.
import { expect, test } from "vitest";
import { openHarness } from "../tests/support.ts";

declare const harness: typeof import("./peers.ts");

test("fountain/10k", async () => {
  const browser = await openHarness("bench/peers.ts");
  const { live, times } = await browser.page.evaluate(() => harness.compare(15));
  await browser.close();
  for (const count of live) expect(Math.abs(count - 10_000)).toBeLessThan(300);

  const sorted = (valueOf: (mote: number, quarks: number) => number): number[] =>
    times.map(([mote = NaN, quarks = NaN]) => valueOf(mote, quarks)).sort((a, b) => a - b);
  const median = (values: number[]): string => values[values.length >> 1]?.toPrecision(3) ?? "";
  const ratios = sorted((mote, quarks) => quarks / mote);
  console.log(
    `A step with its buffers: Mote ${median(sorted((mote) => mote))} ms, three.quarks ${median(sorted((_, quarks) => quarks))} ms.\n` +
      `Mote is ${median(ratios)} times as fast (from ${median(ratios.slice(0, 1))} to ${median(ratios.slice(-1))} over ${ratios.length} rounds).`,
  );
});

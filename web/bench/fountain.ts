// Prints how many times as fast as three.quarks Mote is. Vitest serves only to run TypeScript.
import { expect, test } from "vitest";
import { openHarness } from "../tests/support.ts";

declare const harness: typeof import("./peers.ts");

test("fountain/10k", async () => {
  const browser = await openHarness("bench/peers.ts");
  const { live, times } = await browser.page.evaluate(() => harness.compare(15));
  await browser.close();
  for (const count of live) expect(Math.abs(count - 10_000)).toBeLessThan(300);

  const sorted = (valueOf: (round: number[]) => number): string[] =>
    times
      .map(valueOf)
      .sort((a, b) => a - b)
      .map((value) => value.toPrecision(3));
  const middle = times.length >> 1;
  for (const [index, name] of ["three.quarks", "Mote with a DrawList", "Mote with Particles"].entries()) {
    const milliseconds = sorted((round) => round[index] ?? NaN);
    const ratios = sorted((round) => (round[0] ?? NaN) / (round[index] ?? NaN));
    console.log(
      `${name}: ${String(milliseconds[middle])} ms, ratio ${String(ratios[middle])} (${String(ratios[0])} to ${String(ratios.at(-1))})`,
    );
  }
});

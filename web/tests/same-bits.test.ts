// The same particles as the native build, in Node.js and in Chromium.
import { loadMote } from "mote-particles";
import { execFileSync } from "node:child_process";
import { afterAll, expect, test } from "vitest";
import { readGallery } from "../gallery.ts";
import { simulatedHash } from "./particle-hash.ts";
import { nativeTool, openHarness, projectRoot } from "./support.ts";

declare const harness: typeof import("./harness.ts");

const browser = await openHarness("tests/harness.ts");
afterAll(() => browser.close());

test("each gallery effect has the hash that the native tool prints", async () => {
  const mote = await loadMote();
  for (const { name, skip } of readGallery()) {
    const [script, steps] = [`effects/${name}.particle`, skip > 0 ? 150 : 30];
    const { hash, live } = JSON.parse(nativeTool("sim", script, "--time", steps / 60, "--json")) as {
      hash: string;
      live: number;
    };
    expect(live, name).toBeGreaterThan(0);
    expect(await simulatedHash(mote, projectRoot + script, steps), name).toBe(hash);
    expect(
      await browser.page.evaluate(([url, count]) => harness.hashOf(url, count), [`/${script}`, steps] as const),
      name,
    ).toBe(hash);
  }
});

test("tests/same_bits gives its pinned hash", async () => {
  const program = "build/wasm/bin/same_bits.js";
  const passed = /^wasm +1 threads: \w{16} ok$/;
  expect(execFileSync(process.execPath, [projectRoot + program], { encoding: "utf8" }).trim()).toMatch(passed);
  const printed = browser.page.waitForEvent("console", {
    predicate: (message) => message.text().includes("threads"),
    timeout: 200_000,
  });
  await browser.page.addScriptTag({ url: `/${program}` });
  expect((await printed).text()).toMatch(passed);
});

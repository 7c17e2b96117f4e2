// The packed package, as a newcomer installs it.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { coverage, launchChromium, pixelsOf, projectRoot, ScratchFolder, serve, watchErrors } from "./support.ts";

const archive = `${projectRoot}build/web/mote-particles.tgz`;
const folder = new ScratchFolder();
afterAll(() => folder.remove());

test("it is at most 650 KB, gzipped, with its types", () => {
  expect(statSync(archive).size).toBeLessThanOrEqual(650_000);
});

test("the manual's samples run in a fresh Vite project, and pass strict TypeScript", async () => {
  const samples = [...readFileSync(`${projectRoot}docs/web.md`, "utf8").matchAll(/```js\n([^]*?)```/g)].map(
    ([, code = ""]) => code,
  );
  const [drawing = "", ...others] = samples;
  const run = (program: string, ...words: string[]): string =>
    execFileSync(program, words, { cwd: folder.path, encoding: "utf8" });
  const { packages } = JSON.parse(readFileSync(`${projectRoot}web/package-lock.json`, "utf8")) as {
    packages: Record<string, { version: string } | undefined>;
  };
  const pinned = ["vite", "three", "@types/three"].map(
    (name) => `${name}@${packages[`node_modules/${name}`]?.version ?? ""}`,
  );
  const files = {
    "package.json": '{ "type": "module" }',
    "index.html": '<!doctype html><body style="margin: 0"><script type="module" src="main.ts"></script>',
    "main.ts": drawing,
    ...Object.fromEntries(
      others.flatMap(
        (code, index) =>
          [
            [`sample${index}.js`, code],
            [`typed${index}.ts`, code],
          ] as const,
      ),
    ),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder.path, name), text);
  await cp(`${projectRoot}effects`, join(folder.path, "public/effects"), { recursive: true });
  run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error", archive, ...pinned);
  const typed = Object.keys(files).filter((name) => name.endsWith(".ts"));
  run(
    `${projectRoot}web/node_modules/.bin/tsc`,
    "--noEmit",
    "--strict",
    "--target",
    "es2022",
    "--module",
    "nodenext",
    ...typed,
  );
  expect(others.length).toBeGreaterThan(0);
  for (const index of others.keys()) expect(run(process.execPath, `sample${index}.js`)).not.toBe("");

  const vite = (await import(
    /* @vite-ignore */ pathToFileURL(join(folder.path, "node_modules/vite/dist/node/index.js")).href
  )) as typeof import("vite");
  const config = { root: folder.path, configFile: false, logLevel: "error" } as const;
  await vite.build(config);
  const [built, live, browser] = [
    await serve([join(folder.path, "dist")]),
    await vite.createServer({ ...config, server: { host: "127.0.0.1" } }),
    await launchChromium(),
  ];
  try {
    await live.listen();
    for (const url of [built.url, live.resolvedUrls?.local[0] ?? ""]) {
      const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
      const errors = watchErrors(page);
      await page.goto(url);
      await page.waitForSelector("canvas");
      await expect.poll(async () => coverage(pixelsOf(await page.screenshot()))).toBeGreaterThan(0.02);
      expect(errors).toEqual([]);
      await page.close();
    }
  } finally {
    await Promise.all([browser.close(), live.close()]);
    built.close();
  }
});

// The built playground, used through its keys and buttons.
import { deflateSync, strToU8, unzipSync } from "fflate";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Browser, Page } from "playwright-core";
import type { PNG } from "pngjs";
import { afterAll, afterEach, expect, test } from "vitest";
import {
  coverage,
  difference,
  launchChromium,
  nativeTool,
  pixelsOf,
  projectRoot,
  ScratchFolder,
  serve,
  watchErrors,
} from "./support.ts";

const server = await serve([`${projectRoot}build/web/site`]);
const browser = await launchChromium();
const folder = new ScratchFolder();
let errors: string[] = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  expect(errors).toEqual([]);
});
afterAll(async () => {
  await browser.close();
  server.close();
  folder.remove();
});

/** Each visit is a new visitor's. */
async function visit(hash = "", viewport = { width: 900, height: 560 }, using: Browser = browser): Promise<Page> {
  const page = await (await using.newContext({ viewport })).newPage();
  page.setDefaultTimeout(30_000);
  errors = watchErrors(page);
  page.on(
    "request",
    (request) =>
      !request.url().startsWith(server.url) &&
      !/^(data|blob):/.test(request.url()) &&
      errors.push(`fetched ${request.url()}`),
  );
  await page.goto(server.url + hash);
  await page.locator("#system option").first().waitFor({ state: "attached" });
  return page;
}

function linkTo(script: string, version = 1): string {
  const json = JSON.stringify({ script: "a.particle", texts: { "a.particle": script } });
  return `#script=${version}.${Buffer.from(deflateSync(strToU8(json))).toString("base64url")}`;
}

const button = (page: Page, name: string): Promise<void> => page.getByRole("button", { name }).first().click();
const textOf = (page: Page, selector: string): Promise<string> => page.locator(selector).innerText();
const live = async (page: Page): Promise<number> => Number((await textOf(page, "#live")).replaceAll(",", ""));

async function typeScript(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

async function download(page: Page, item: string): Promise<Buffer> {
  await button(page, "Download");
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, item)]);
  return readFileSync(await file.path());
}

const picture = async (page: Page): Promise<PNG> => pixelsOf(await download(page, "A picture"));

const dots = (count: number): string =>
  `particle_system a { quota ${count}; particle_width 9; particle_height 9; emitter Box { duration -1; emission_rate 9999; velocity 0; time_to_live 1000 } }`;

test("a first visit plays an effect, and the gallery opens the others", async () => {
  const page = await visit();
  await expect.poll(() => live(page)).toBeGreaterThan(100);
  expect(coverage(await picture(page))).toBeGreaterThan(0.1);
  const widths = await page
    .locator("#examples img")
    .evaluateAll((images) => images.map((image) => (image as HTMLImageElement).naturalWidth));
  expect(widths.filter((width) => width > 100)).toHaveLength(20);
  await button(page, "Beam");
  expect(await textOf(page, ".cm-content")).toContain("particle_system Beam");
  expect(await page.getByRole("slider", { name: "target x" }).inputValue()).toBe("520");
  expect(await textOf(page, "#problems")).toBe("");
});

test("a mistake is underlined while the last good effect plays on", async () => {
  const page = await visit(linkTo(dots(7)));
  await expect.poll(() => live(page)).toBe(7);
  await typeScript(page, dots(7).replace("quota 7", "/* 😀 */ quota many"));
  await expect.poll(() => page.locator(".cm-lintRange-error").allInnerTexts()).toEqual(["many"]);
  await expect.poll(() => textOf(page, "#stage-status")).toContain("The last version that worked is playing");
  expect(await live(page)).toBe(7);
  await page.locator("#problems button").first().click();
  await page.keyboard.type("12");
  await expect.poll(() => live(page)).toBe(12);
  expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
});

test("completion and help follow the declarations", async () => {
  const page = await visit(linkTo(dots(1)));
  const offered = (): Promise<string[]> => page.locator(".cm-completionLabel").allInnerTexts();
  await typeScript(page, "particle_system a\n{\n");
  await page.keyboard.type("affector Defl");
  await expect.poll(offered).toEqual(["DeflectorPlane"]);
  await page.keyboard.type("ectorPlane {plane_n");
  await expect.poll(offered).toEqual(expect.arrayContaining(["plane_normal"]));
  expect(await offered()).not.toContain("quota");
  await page.keyboard.type("ormal 0");
  const { types } = JSON.parse(nativeTool("describe", "DeflectorPlane", "--json")) as {
    types: { parameters: { name: string; help: string }[] }[];
  };
  expect(await textOf(page, "#help")).toContain(types[0]?.parameters.find(({ name }) => name === "plane_normal")?.help);
  await page.keyboard.type(" 1 0; bounce = smooths");
  await expect.poll(offered).toContain("smoothstep");
});

test("the preview pauses, scrubs, orbits and changes its looks, all by keyboard", async () => {
  const page = await visit(
    linkTo(
      "particle_system a { quota 9999; particle_width 9; particle_height 9; parameter p { default 1 } emitter Point { emission_rate = 100 * p; angle 30; velocity 50; time_to_live 9 } }",
    ),
  );
  const reached = [];
  for (let stop = 0; stop < 20; ++stop) {
    await page.keyboard.press("Tab");
    reached.push(await page.evaluate(() => document.activeElement?.id || document.activeElement?.ariaLabel));
  }
  expect(reached).toEqual(
    expect.arrayContaining(["share", "canvas", "play", "scrub", "bloom", "p", "system", "The script"]),
  );
  await page.locator("#canvas").press("Space");
  expect(await textOf(page, "#play")).toBe("Play");
  await page.locator("#scrub").fill("2");
  await expect.poll(async () => Math.abs((await live(page)) - 200)).toBeLessThan(2);
  await page.getByRole("slider", { name: "p", exact: true }).press("End");
  await expect.poll(async () => Math.abs((await live(page)) - 400)).toBeLessThan(2);
  let last = await picture(page);
  for (const act of [
    () => page.locator("#canvas").press("ArrowUp"),
    () => page.locator("#bloom").press("Space"),
    () => page.locator("#background").fill("#204060"),
  ]) {
    await act();
    const next = await picture(page);
    expect(difference(last, next).mean).toBeGreaterThan(0.1);
    last = next;
  }
  expect([...last.data.subarray(0, 3)].map((value) => Math.round(value / 32))).toEqual([1, 2, 3]);
});

test("work survives a reload, an example and a link, and a link holds the script", async () => {
  const page = await visit(linkTo(dots(1)));
  const mine = `// mine, with ünïcode 火\n${dots(33)}`;
  await typeScript(page, mine);
  await page.locator(".cm-line", { hasText: "quota 33" }).waitFor();
  await page.reload();
  await expect.poll(() => live(page)).toBe(33);
  await page.locator("#bloom").check();
  await button(page, "Share link");
  const link = await page.locator("#notice-link").inputValue();

  await button(page, "Hit");
  expect(await textOf(page, "#notice")).toContain("is kept under");
  await page.goto(server.url + linkTo(dots(5)));
  await typeScript(page, dots(6));
  await expect.poll(() => live(page)).toBe(6);
  await button(page, "Your work");
  await page.locator("#drafts li").nth(1).getByRole("button").first().click();
  await expect.poll(() => live(page)).toBe(33);

  const friend = await visit(new URL(link).hash);
  expect((await friend.locator(".cm-line").allInnerTexts()).join("\n")).toBe(mine);
  expect(await friend.locator("#bloom").isChecked()).toBe(true);
});

test("two tabs that edit one draft lose neither's work", async () => {
  const first = await visit(linkTo(dots(1)));
  await typeScript(first, dots(2));
  const second = await first.context().newPage();
  await second.goto(server.url);
  await expect.poll(() => live(second)).toBe(2);
  await typeScript(second, dots(3));
  await expect.poll(() => live(second)).toBe(3);
  await typeScript(first, dots(4));
  for (const [page, count] of [
    [second, 3],
    [first, 4],
  ] as const) {
    await page.reload();
    await expect.poll(() => live(page)).toBe(count);
  }
});

test("a link of format 1 opens, and a wrong one says why not", async () => {
  const page = await visit(
    "#script=1.XYpBCgIxEAS_0sxZJOItfsIHCCG7zGFgs1mTVpSQvxsQQfbWXVVN6lxso3iJxy0W2ryoHKS-KzUNOo1DfbGKb_-Jl98M3xYRrd_WPZ3QcH9kRpwv0GSkFlyzrRyCljQwh8WeipNzDh1dev8A",
  );
  await expect.poll(() => live(page)).toBe(3);
  for (const [hash, words] of [
    [linkTo(dots(1)).slice(0, -20), "damaged"],
    [linkTo(dots(1), 2), "newer version"],
    [linkTo(" ".repeat(5e7)), "more than the limit"],
  ] as const) {
    await page.goto(server.url + hash);
    await expect.poll(() => textOf(page, "#notice")).toContain(words);
  }
});

test("a link's text stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await visit(
    linkTo(`particle_system "${markup}" { parameter "${markup}" { rate 0 1 } "${markup}" 1; material "${markup}" }`),
  );
  for (const selector of ["#system", "#parameters", "#problems"])
    expect(await textOf(page, selector)).toContain(markup);
  expect(await page.locator('img[src="x"]').count()).toBe(0);
});

test.each([
  [
    "a huge quota and rate",
    "quota 2000000000; particle_width 0.01; particle_height 0.01; emitter Box { emission_rate 1e9; time_to_live 1000 }",
  ],
  [
    "sprites that each fill the view",
    "quota 9999999; particle_width 1e6; particle_height 1e6; emitter Point { duration -1; emission_rate 1e9; time_to_live 1000 }",
  ],
  [
    "large meshes with trails",
    "quota 9999999; renderer mesh; mesh winter.obj; trail_time 9; trail_points 64; emitter Point { emission_rate 1e8; angle 180 }",
  ],
  [
    "costly steps",
    `quota 9999999; renderer none; iteration_interval 0.001; emitter Point { emission_rate 1e8 } ${"affector CurlNoise {}\n".repeat(200)}`,
  ],
])("%s meets a budget", async (_name, body) => {
  const page = await visit(linkTo(`particle_system a { ${body} }`));
  await expect.poll(() => textOf(page, "#stage-status")).toContain("budget");
  expect(await live(page)).toBeLessThanOrEqual(200_000);
  await typeScript(page, dots(4));
  await expect.poll(() => live(page)).toBe(4);
});

test("a game's folder opens, survives a reload, and downloads with its files", async () => {
  const files = {
    "game/fx/Feu.particle": Buffer.from(`// été\r\n${dots(21).replace("quota", "material Feu; quota")}\r\n`, "latin1"),
    "game/materials/all.material":
      "material Feu { technique { pass { scene_blend add; texture_unit { texture SPARK.png } } } }",
    "game/art/spark.png": readFileSync(`${projectRoot}effects/textures/flare.png`),
    "game/art/unused.png": "not needed",
    "game/game.exe": "ignored",
  };
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder.path, path)), { recursive: true });
    writeFileSync(join(folder.path, path), contents);
  }
  const page = await visit(linkTo(dots(1)));
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 200,
      data: { items: [], files: [join(folder.path, "game")], dragOperationsMask: 1 },
    });
  }
  await expect.poll(() => live(page)).toBe(21);
  await page.getByText("Opened ").waitFor();
  await page.reload();
  await expect.poll(() => live(page)).toBe(21);
  expect(await textOf(page, ".cm-content")).toContain("// été");
  expect(await textOf(page, "#problems")).not.toMatch(/Feu|SPARK/);

  const zip = await download(page, "The effect");
  const names = Object.keys(unzipSync(zip)).sort();
  expect(names).toEqual(["game/art/spark.png", "game/fx/Feu.particle", "game/materials/all.material"]);
  const other = await visit(linkTo(dots(1)));
  await other.locator("#file-picker").setInputFiles({ name: "Feu.zip", mimeType: "application/zip", buffer: zip });
  await expect.poll(() => live(other)).toBe(21);
  // A second game gets none of the first one's files.
  const script = Buffer.from("particle_system b { material Feu }");
  await other.locator("#file-picker").setInputFiles({ name: "b.particle", mimeType: "text/plain", buffer: script });
  await expect.poll(() => textOf(other, "#problems")).toContain("'Feu'");
});

test("a downloaded example passes the tool's check, and a dropped texture mends a warning", async () => {
  const page = await visit("#example=loot");
  for (const [path, bytes] of Object.entries(unzipSync(await download(page, "The effect")))) {
    mkdirSync(dirname(join(folder.path, path)), { recursive: true });
    writeFileSync(join(folder.path, path), bytes);
  }
  expect(nativeTool("check", "--strict", join(folder.path, "effects"))).toContain("0 errors, 0 warnings");
  await typeScript(
    page,
    `${dots(1).replace("quota", "material m; quota")}\nmaterial m { technique { pass { texture_unit { texture mine.png } } } }`,
  );
  await expect.poll(() => textOf(page, "#problems")).toContain("mine.png");
  await page.locator("#file-picker").setInputFiles({
    name: "mine.png",
    mimeType: "image/png",
    buffer: readFileSync(`${projectRoot}effects/textures/flare.png`),
  });
  await expect.poll(() => textOf(page, "#problems")).not.toContain("mine.png");
});

test("it fits a phone", async () => {
  const page = await visit("#example=beam", { width: 360, height: 700 });
  const outside = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("nav button, .bar > *, canvas, .cm-editor")]
      .filter(
        (one) => one.getBoundingClientRect().right > 360 || (one === document.documentElement && one.scrollWidth > 360),
      )
      .map((one) => one.outerHTML.slice(0, 60)),
  );
  expect(outside).toEqual([]);
  expect((await page.locator("#canvas").boundingBox())?.height).toBeGreaterThan(250);
});

test("without WebGL2 it says so, and still checks scripts", async () => {
  const plain = await launchChromium("--disable-webgl2");
  const page = await visit("", undefined, plain);
  expect(await textOf(page, "#stage-message")).toContain("WebGL2");
  await typeScript(page, "particle_system a { quota many }");
  await expect.poll(() => textOf(page, "#problems")).toContain("many");
  await plain.close();
});

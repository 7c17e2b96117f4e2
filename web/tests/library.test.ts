// Loading scripts: from text, from files that are given, from the disk and from a server.
import { loadMote, type Library } from "mote-particles";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readGallery } from "../gallery.ts";
import { projectRoot, ScratchFolder, serve } from "./support.ts";

const mote = await loadMote();
const folder = new ScratchFolder();
afterAll(() => folder.remove());

const glow = readFileSync(`${projectRoot}effects/textures/flake.png`);
const material = (texture: string): string =>
  `material m { technique { pass { texture_unit { texture "${texture}" } } } }`;
const script = "particle_system a { material m; emitter Point { duration -1; emission_rate 1 } }";

function write(files: Record<string, string | Buffer>): void {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder.path, path)), { recursive: true });
    writeFileSync(join(folder.path, path), contents);
  }
}

function textureWidth(library: Library): number | undefined {
  const [world, list] = [mote.world(), mote.drawList()];
  world.spawn(library.effect("a"));
  world.update(0.1);
  list.build(world, mote.lookAt([0, 0, 500], [0, 0, 0]));
  const picture = list.batches[0]?.textures[0]?.picture;
  return picture && picture.lastMipmap > 4 ? picture.width : undefined;
}

test("a faulty script gives diagnostics, and its other systems", () => {
  const library = mote.library();
  expect(library.loadText("particle_system good {}\nparticle_system bad { /* é😀 */ quota many }", "x.mote")).toBe(
    false,
  );
  expect(library.diagnostics).toEqual([
    expect.objectContaining({
      severity: "error",
      file: "x.mote",
      line: 2,
      column: 38,
      marked: "many",
      code: "bad-value",
      system: "bad",
    }),
  ]);
  expect(library.systems).toEqual(["good"]);
  expect(() => library.effect("bad")).toThrow(/'bad' has an error: x.mote:2:38/);
  expect(() => library.effect("Good")).toThrow("it has 'good'");
});

test("a script is the same however it was saved", () => {
  const text = "particle_system Étoile {\r\n\tquota 5\r\n}\r\n";
  for (const saved of [
    `\ufeff${text}`,
    Buffer.from(text, "latin1"),
    Buffer.from(`\ufeff${text}`, "utf16le"),
    new TextEncoder().encode(text).buffer,
  ]) {
    const library = mote.library();
    expect([library.loadText(saved), library.systems]).toEqual([true, ["Étoile"]]);
  }
});

test("an effect says what it declares, and limits can be lowered", () => {
  const library = mote.library({ limits: { quota: 50 } });
  library.loadText(`particle_system a { parameter p { default 2; rate -1 0; size 4 1 } attribute heat {} member b {} }
                    particle_system b { parameter to { default 1 2 3 } } particle_system c { quota 51 }`);
  expect(library.effect("a")).toMatchObject({
    systems: ["a", "b"],
    attributes: ["heat"],
    parameters: [
      { name: "p", default: [2], range: [-1, 4] },
      { name: "to", default: [1, 2, 3], range: undefined },
    ],
  });
  expect(library.diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("at most 50")]);
});

test("given files are found in any folder, case and Unicode form, also when they come late", () => {
  const library = mote.library();
  library.loadText(script);
  library.setFile("game/materials/all.material", material("ÉTOILE.png"));
  library.setFile("game/pictures/e\u0301toile.PNG", glow);
  library.loadText("particle_system b { material m }");
  expect(library.diagnostics).toEqual([]);
  expect(textureWidth(library)).toBe(glow.readUInt32BE(16));
});

test("reloading switches the instances, and keeps the last good effect", () => {
  const [library, world] = [mote.library(), mote.world()];
  const speedAfter = (speed: string): number | undefined => {
    library.setFile("a.mote", `particle_system a { emitter Point { velocity ${speed} } }`);
    library.reload();
    world.update(0.5);
    return world.particles(instance).at(-1)?.velocity[0];
  };
  library.setFile("a.mote", "particle_system a { emitter Point {} }");
  library.loadFile("a.mote");
  const instance = world.spawn(library.effect("a"));
  expect([library.reload(), speedAfter("7"), speedAfter("fast"), library.diagnostics.length, speedAfter("9")]).toEqual([
    false,
    7,
    7,
    1,
    9,
  ]);
});

test("each gallery effect loads whole from a server that lists no folder", async () => {
  const server = await serve([projectRoot], "<!doctype html>");
  for (const { name } of readGallery()) {
    const library = mote.library();
    expect(await library.load(`${server.url}effects/${name}.particle`)).toBe(true);
    expect(library.diagnostics, name).toEqual([]);
    library.dispose();
  }
  server.close();
});

test("loading finds media on the disk, in media folders and in a list of files", async () => {
  write({
    "my game/fx/a.particle": script,
    "my game/deep/er/any.material": material("Glow 1#.png"),
    "my game/art/glow 1#.png": glow,
  });
  const server = await serve([folder.path]);
  const url = `${server.url}my%20game/fx/a.particle?version=2`;
  for (const [from, options] of [
    [join(folder.path, "my game/fx/a.particle"), { media: [".."] }],
    [url, { files: ["../deep/er/any.material", "../art/glow%201%23.png", "unused.png"] }],
  ] as const) {
    const library = mote.library();
    await library.load(from, structuredClone(options) as object);
    expect(library.diagnostics).toEqual([]);
    expect(textureWidth(library)).toBe(glow.readUInt32BE(16));
  }
  expect(server.requests).not.toContainEqual(expect.stringContaining("unused"));

  const library = mote.library();
  await library.load(url);
  expect(library.diagnostics.map(({ code }) => code)).toEqual(["missing-material"]);
  write({ "my game/fx/a.material": material("glow 1#.png") });
  await library.load(url, { media: ["../art"] });
  expect(library.diagnostics).toEqual([]);
  await expect(library.load(`${server.url}none.particle`)).rejects.toThrow(
    /cannot load .*none.particle: the server answered 404/,
  );
  server.close();
});

test("loading follows a server's index pages", async () => {
  const page = (...links: string[]): string => links.map((link) => `<li><a href="${link}">x</a>`).join("");
  write({
    "listed/a.particle": script,
    "listed/index.html": page("../", "?C=N", "a.particle", "odd%20name/"),
    "listed/odd name/index.html": page("/listed/", "q.material", "R&amp;D.PNG"),
    "listed/odd name/q.material": material("r&d.png"),
    "listed/odd name/R&D.PNG": glow,
  });
  const [server, library] = [await serve([folder.path]), mote.library()];
  await library.load(`${server.url}listed/a.particle`);
  expect(library.diagnostics).toEqual([]);
  expect(server.requests.filter((path) => !path.startsWith("/listed/"))).toEqual([]);
  server.close();
});

test("a script makes no request outside its folder", async () => {
  const other = await serve([folder.path]);
  const names = [
    "../secret.png",
    "/secret.png",
    "x/../../secret.png",
    "%2e%2e/secret.png",
    `${other.url}secret.png`,
    `${other.url.slice(5)}secret.png`,
  ];
  write({
    "secret.png": glow,
    "inside/a.particle": names
      .map((name, index) => `particle_system s${index} { affector ColourImage { image "${name}" } }`)
      .join("\n"),
  });
  const server = await serve([folder.path]);
  const library = mote.library();
  await library.load(`${server.url}inside/a.particle`);
  expect(library.diagnostics).toHaveLength(names.length);
  expect([...other.requests, ...server.requests.filter((path) => !path.startsWith("/inside/"))]).toEqual([]);
  for (const one of [server, other]) one.close();
});

test("the reference has each type, its attributes and the functions", () => {
  const { types, functions } = mote.reference();
  const page = readFileSync(`${projectRoot}docs/reference.md`, "utf8");
  expect(types.length + 1).toBe(page.match(/^## /gm)?.length);
  for (const { name, takes, help } of types.flatMap(({ attributes }) => attributes))
    expect(page, name).toContain(`| ${takes} | ${help} |`);
  expect(functions).toContainEqual(expect.objectContaining({ name: "curl" }));
});

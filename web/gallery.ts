// The gallery's effects, read from docs/gallery.md, which has the command for each picture.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Example } from "./playground/src/example";

export const projectRoot = fileURLToPath(new URL("..", import.meta.url));

export function readGallery(): Example[] {
  // A browser has no GPU to simulate on, so it leaves out the last part.
  const [page = ""] = readFileSync(`${projectRoot}docs/gallery.md`, "utf8").split("\n## On the GPU");
  const sections = page.split("\n### ").slice(1);
  return sections.map((section) => {
    const words = /^mote render (.*)$/m.exec(section)?.[1]?.split(" ") ?? [];
    const flag = (name: string): string | undefined =>
      words.includes(name) ? words[words.indexOf(name) + 1] : undefined;
    const vector = (name: string): [number, number, number] => {
      const [x = 0, y = 0, z = 0] = flag(name)?.split(",").map(Number) ?? [];
      return [x, y, z];
    };
    return {
      name: flag("--out")?.replace(".webp", "") ?? "",
      title: section.slice(0, section.indexOf("\n")),
      sceneryFile: words[0] ?? "",
      scene: flag("--system") ?? "",
      skip: Number(flag("--skip") ?? 0),
      seconds: Number(flag("--time")),
      eye: vector("--eye"),
      target: vector("--target"),
      move: vector("--move"),
      background: vector("--background"),
      bloom: words.includes("--bloom"),
    };
  });
}

// Builds the playground from the package in build/web/package, as any other client would.
import { zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { projectRoot, readGallery } from "./gallery.ts";

/** Adds the effects as one archive, the licences of what mote.wasm holds, and the first frame of each picture as a thumbnail. */
function galleryFiles(): Plugin {
  return {
    name: "gallery-files",
    generateBundle() {
      const paths = readdirSync(`${projectRoot}effects`, { recursive: true, encoding: "utf8" })
        .filter((path) => /\.(particle|material|png|obj|fga)$/.test(path))
        .map((path) => `effects/${path}`);
      const archive = zipSync(Object.fromEntries(paths.map((path) => [path, readFileSync(projectRoot + path)])));
      this.emitFile({ type: "asset", fileName: "effects.zip", source: archive });
      const notices = readFileSync(`${projectRoot}build/web/package/dist/THIRD-PARTY.txt`);
      this.emitFile({ type: "asset", fileName: "THIRD-PARTY.txt", source: notices });
      for (const { name } of readGallery()) {
        const picture = `${projectRoot}docs/pictures/${name}.webp`;
        const source = execFileSync("webpmux", ["-get", "frame", "1", picture, "-o", "-"], {
          stdio: ["ignore", "pipe", "ignore"],
        });
        this.emitFile({ type: "asset", fileName: `thumbnails/${name}.webp`, source });
      }
    },
  };
}

export const resolve = {
  alias: [
    { find: /^mote-particles$/, replacement: `${projectRoot}build/web/package/dist/index.js` },
    { find: /^mote-particles\/three$/, replacement: `${projectRoot}build/web/package/dist/three/index.js` },
  ],
  dedupe: ["three"],
};

export default defineConfig({
  root: "playground",
  base: "./",
  resolve,
  define: { GALLERY: JSON.stringify(readGallery()) },
  plugins: [galleryFiles()],
  build: {
    outDir: `${projectRoot}build/web/site`,
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    license: { fileName: "licences.md" },
  },
});

// What the tests share: a static server, Chromium, and the native tool.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, extname, join, normalize } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";
import { PNG } from "pngjs";
import { build } from "vite";
import { projectRoot } from "../gallery.ts";
import { resolve } from "../vite.config.ts";

export { projectRoot };

const contentTypes: Record<string, string | undefined> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Server {
  url: string;
  /** The paths that were asked for. */
  requests: string[];
  close(): void;
}

/** Serves folders, the first that has a file winning. It lists none. With `fallback`, it sends that page for any unknown path. */
export async function serve(folders: string[], fallback?: string): Promise<Server> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname)).replace(
      /\/$/,
      "/index.html",
    );
    requests.push(path);
    const file = folders.map((folder) => join(folder, path)).find((one) => existsSync(one));
    if (file) response.writeHead(200, { "content-type": contentTypes[extname(file)] ?? "application/octet-stream" });
    else response.writeHead(fallback ? 200 : 404, { "content-type": "text/html" });
    response.end(file ? readFileSync(file) : fallback);
  });
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

/** The setting CHROMIUM names a browser that is not `chromium` on the PATH. */
export function launchChromium(...flags: string[]): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)),
    args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
}

export class ScratchFolder {
  readonly path = mkdtempSync(join(tmpdir(), "mote-web-"));

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}

export function nativeTool(...words: (string | number)[]): string {
  return execFileSync(`${projectRoot}build/bin/mote`, words.map(String), {
    cwd: projectRoot,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Collects the page's errors, and WebGL's complaints. */
export function watchErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    const isFault =
      message.type() === "error" ? !message.text().includes("404") : /INVALID_|THREE\./.test(message.text());
    if (isFault) errors.push(message.text());
  });
  return errors;
}

/** Bundles a module, and opens a page that has its exports as `window.harness`. The page can fetch the project's files. */
export async function openHarness(entry: string): Promise<{ page: Page; errors: string[]; close(): Promise<void> }> {
  const folder = new ScratchFolder();
  await build({
    configFile: false,
    logLevel: "error",
    root: `${projectRoot}web`,
    resolve,
    build: {
      outDir: folder.path,
      minify: false,
      rolldownOptions: { input: entry, preserveEntrySignatures: "strict", output: { entryFileNames: "harness.js" } },
    },
  });
  const server = await serve([folder.path, projectRoot], "<!doctype html><title>Harness</title>");
  const browser = await launchChromium();
  const page = await browser.newPage();
  const errors = watchErrors(page);
  await page.goto(server.url);
  await page.evaluate("import('/harness.js').then((exports) => void (window.harness = exports))");
  return {
    page,
    errors,
    async close() {
      await browser.close();
      server.close();
      folder.remove();
    },
  };
}

export function pixelsOf(png: Buffer | string): PNG {
  return PNG.sync.read(typeof png === "string" ? Buffer.from(png.slice(png.indexOf(",") + 1), "base64") : png);
}

/** The mean difference of red, green and blue in 255ths, and the share of them that differ by more than 16. */
export function difference(a: PNG, b: PNG): { mean: number; far: number } {
  let [sum, far] = [0, 0];
  a.data.forEach((value, at) => {
    const apart = at % 4 === 3 ? 0 : Math.abs(value - (b.data[at] ?? NaN));
    sum += apart;
    far += apart > 16 ? 1 : 0;
  });
  const count = 0.75 * a.data.length;
  return { mean: sum / count, far: far / count };
}

/** The share of the pixels that are clearly not the colour of the last one. */
export function coverage({ data }: PNG): number {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs((data[at + channel] ?? 0) - (data.at(channel - 4) ?? 0)) > 24)) ++count;
  }
  return (4 * count) / data.length;
}

// Reads URLs. Node.js cannot fetch a `file:` URL, so those are read from the disk.
import { MoteError } from "./errors.js";

/** Asked for at run time, so that a bundler sees no import of it. */
function disk(): typeof import("node:fs/promises") {
  return process.getBuiltinModule("node:fs/promises");
}

/** A relative URL goes by the page, or in Node.js by the working folder. */
export function resolveUrl(url: string | URL): URL {
  if (url instanceof URL) return url;
  if (typeof location !== "undefined")
    return new URL(url, typeof document !== "undefined" ? document.baseURI : location.href);
  return /^[a-z]{2,}:/i.test(url) ? new URL(url) : process.getBuiltinModule("node:url").pathToFileURL(url);
}

export async function download(url: URL, options?: RequestInit): Promise<Uint8Array<ArrayBuffer>> {
  try {
    if (url.protocol === "file:" && typeof location === "undefined") return new Uint8Array(await disk().readFile(url));
    const response = await fetch(url, options);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Servers of single-page sites answer any unknown path with their page.
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      throw new Error("the server sent a web page, so the file is probably not there");
    }
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    options?.signal?.throwIfAborted();
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new MoteError("cannot-load", `cannot load ${url.href.slice(0, 500)}: ${reason}`, { cause });
  }
}

/** The files of a folder and its subfolders. It is undefined for a folder on the web, which cannot be listed. */
export async function listFolder(folder: URL): Promise<URL[] | undefined> {
  if (folder.protocol !== "file:" || typeof location !== "undefined") return undefined;
  const files: URL[] = [];
  for (const folders = [folder]; folders.length > 0 && files.length < 200_000; folders.shift()) {
    for (const entry of await disk()
      .readdir(folders[0] ?? folder, { withFileTypes: true })
      .catch(() => [])) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const url = new URL(encodeURIComponent(entry.name) + (entry.isDirectory() ? "/" : ""), folders[0]);
      if (!entry.isSymbolicLink()) (entry.isDirectory() ? folders : files).push(url);
    }
  }
  return files;
}

/** The files that a server's index pages link to, in a folder and its subfolders. Many servers have no such pages. */
export async function listIndexPages(folder: URL, options?: RequestInit): Promise<URL[]> {
  const mostPages = 100;
  const [folders, files] = [new Set([folder.href]), new Set<string>()];
  let pages = 0;
  for (const page of folders) {
    if (++pages > mostPages) break;
    const text = await fetch(page, options)
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    for (const [, link = ""] of text.matchAll(/<a [^>]*href="([^"?#]+)"/gi)) {
      const url = URL.canParse(link, page) ? new URL(link.replaceAll("&amp;", "&"), page).href : "";
      if (url.startsWith(page)) (url.endsWith("/") ? folders : files).add(url);
    }
  }
  return Array.from(files, (file) => new URL(file));
}

// Finds the files that a script names, given only the script's URL.
import { download, listFolder, listIndexPages, resolveUrl } from "./download.js";
import { MoteError } from "./errors.js";
import { foldName } from "./files.js";

/** Something that a script names and the library does not have. */
export interface Miss {
  kind: string;
  name: string;
  /** The path of the file that names it. */
  referrer: string;
}

export interface FetchOptions {
  /** More folders to look in, besides the script's own. They are relative to the script. */
  media?: (string | URL)[];
  /**
   * The files that there are, relative to the script. Those that it needs are fetched. Without this
   * list, Mote tries the likely places, and then the server's index pages, if it has any.
   */
  files?: (string | URL)[];
  /** Passed to `fetch`. */
  request?: RequestInit;
}

const usualFolders = ["", "textures/", "meshes/", "materials/", "materials/textures/", "materials/scripts/", "models/"];
/** A script cannot make the page send more requests than this. */
const mostRequests = 1000;

function decoded(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split("%"), (hex) => parseInt(hex, 16))),
  );
}

/** Its path in a library, as diagnostics show it. */
export function pathOf(url: URL): string {
  if (url.protocol === "data:" || url.protocol === "blob:") return encodeURIComponent(url.href);
  return (url.protocol === "file:" ? "" : url.origin) + decoded(url.pathname);
}

function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export class MediaFetcher {
  readonly script: URL;
  /** By their paths. */
  readonly files = new Map<string, Uint8Array>();
  readonly #urls = new Map<string, URL>();
  readonly #requests = new Map<string, Promise<boolean>>();
  readonly #roots: URL[];
  #listing: Promise<URL[] | undefined> | undefined;

  constructor(
    url: string | URL,
    private readonly options: FetchOptions,
  ) {
    this.script = resolveUrl(url);
    const base = URL.canParse(".", this.script) ? this.script : undefined;
    this.#roots = [...(base ? ["."] : []), ...(options.media ?? [])].map(
      (folder) => new URL(String(folder).replace(/\/?$/, "/"), base ?? resolveUrl(".")),
    );
  }

  async fetchScript(): Promise<string> {
    await this.#keep(this.script);
    this.#requests.set(this.script.href, Promise.resolve(true));
    return pathOf(this.script);
  }

  /** Returns whether it got any new file. */
  async fetchMissing(misses: readonly Miss[]): Promise<boolean> {
    const count = this.files.size;
    const listing = await (this.#listing ??= this.#list());
    await Promise.all(
      misses.map(async (miss) => {
        if (listing) {
          await Promise.all(listing.filter((url) => mayHold(url, miss)).map((url) => this.#request(url)));
          return;
        }
        for (const url of this.#guesses(miss)) {
          // A file that was already there did not have it.
          const isNew = !this.files.has(pathOf(url)) || miss.kind === "file";
          if ((await this.#request(url)) && isNew) return;
        }
      }),
    );
    if (this.files.size > count || listing || misses.length === 0) return this.files.size > count;
    // Guessing has run out.
    const pages = Promise.all(this.#roots.map((root) => listIndexPages(root, this.options.request)));
    this.#listing = pages.then((listings) => listings.flat());
    return this.fetchMissing(misses);
  }

  async #list(): Promise<URL[] | undefined> {
    if (this.options.files) return this.options.files.map((file) => new URL(file, this.#roots[0] ?? resolveUrl(".")));
    const listings = await Promise.all(this.#roots.map(listFolder));
    return listings.every((listing) => listing !== undefined) ? listings.flat() : undefined;
  }

  #guesses({ kind, name, referrer }: Miss): URL[] {
    const parts = referrer.split("/");
    const stem = lastPart(referrer).replace(/\.\w+$/, "");
    const names =
      kind === "file"
        ? [name]
        : kind === "material"
          ? [stem, parts.at(-2) ?? stem, lastPart(name)].map((one) => `${one}.material`)
          : [name, name.toLowerCase()].map((one) => `${lastPart(one)}.particle`);
    const from = this.#urls.get(referrer);
    const bases = [...(from && URL.canParse(".", from) ? [from] : []), ...this.#roots];
    return (
      usualFolders
        .filter((folder) => kind === "file" || folder === "" || (kind === "material" && folder.startsWith("materials")))
        .flatMap((folder) =>
          bases.flatMap((base) => names.map((one) => new URL(`./${folder}${encodePath(one)}`, base))),
        )
        // As on a disk, a script reaches nothing outside its own folder and the media folders.
        .filter((url) => this.#roots.some((root) => url.href.startsWith(root.href)))
    );
  }

  async #keep(url: URL): Promise<void> {
    this.files.set(pathOf(url), await download(url, this.options.request));
    this.#urls.set(pathOf(url), url);
  }

  /** Each URL is tried once. */
  #request(url: URL): Promise<boolean> {
    let request = this.#requests.get(url.href);
    if (!request && this.#requests.size < mostRequests) {
      request = this.#keep(url).then(
        () => true,
        (error: unknown) => {
          if (error instanceof MoteError) return false;
          throw error;
        },
      );
      this.#requests.set(url.href, request);
    }
    return request ?? Promise.resolve(false);
  }
}

function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

function mayHold(url: URL, { kind, name }: Miss): boolean {
  const file = foldName(lastPart(pathOf(url)));
  if (kind === "file") return file === foldName(lastPart(name));
  return (kind === "material" ? /\.material$/ : /\.(particle|mote)$/).test(file);
}

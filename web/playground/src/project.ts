// What the visitor is working on: a script, and the files that differ from the gallery's.

export type Files = Map<string, Uint8Array>;

/** How the preview was set. */
export interface Looks {
  /** As in "#102030". */
  background: string;
  bloom: boolean;
  parameters: [name: string, value: number[]][];
}

/** The part of a project that is text. Links and drafts store it. */
export interface ProjectText {
  /** The path of the script that plays. */
  script: string;
  /** The system that plays. Without one, it is the script's first. */
  system?: string;
  /** The text of each file that has been edited, by its path. */
  texts: Record<string, string>;
  looks?: Looks;
}

export interface Project extends ProjectText {
  /** The files that were dropped in. */
  files: Files;
}

export const isScript = (path: string): boolean => /\.(particle|mote)$/i.test(path);
export const isText = (path: string): boolean => isScript(path) || /\.material$/i.test(path);
export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

function looksFrom(stored: unknown): Looks | undefined {
  const { background, bloom, parameters } = (stored ?? {}) as Record<string, unknown>;
  if (typeof background !== "string" || !/^#[\da-f]{6}$/.test(background) || !Array.isArray(parameters))
    return undefined;
  const isSetting = (entry: unknown): entry is [string, number[]] =>
    Array.isArray(entry) &&
    typeof entry[0] === "string" &&
    Array.isArray(entry[1]) &&
    entry[1].every((value) => typeof value === "number" && Math.abs(value) <= 1e9);
  return { background, bloom: bloom === true, parameters: parameters.filter(isSetting) };
}

/** Checks what a link or the browser's storage holds. */
export function projectTextFrom(stored: unknown): ProjectText | undefined {
  if (typeof stored !== "object" || stored === null) return undefined;
  const { script, system, texts, looks } = stored as Record<string, unknown>;
  if (typeof script !== "string" || !isScript(script) || typeof texts !== "object" || texts === null) return undefined;
  const entries = Object.entries(texts).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  // A path becomes a name in a downloaded zip, so it must stay inside that.
  const isSafe = (path: string): boolean => isText(path) && !/^\/|(^|\/)\.\.\/|[\\:\0]/.test(path);
  if (![script, ...entries.map(([path]) => path)].every(isSafe)) return undefined;
  return {
    script,
    system: typeof system === "string" ? system : undefined,
    texts: Object.fromEntries(entries),
    looks: looksFrom(looks),
  };
}

/** Scripts may be UTF-8, UTF-16 or Latin-1. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding = first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  return encoding === "utf-8" && text.includes("\ufffd") ? new TextDecoder("latin1").decode(bytes) : text;
}

export function newProject(): Project {
  const script = `// Change anything, and the preview follows. Ctrl+Space lists the words that fit.
particle_system Fountain
{
    quota           4000
    particle_width  5
    particle_height 5

    // A game sets this while the effect plays. Try its slider, under the preview.
    parameter power { default 1 }

    emitter Point
    {
        direction     0 1 0
        angle         14
        emission_rate = 600 * power
        velocity_min  220; velocity_max 300
        time_to_live  2.6
    }

    affector LinearForce { force_vector 0 -260 0 }
    affector DeflectorPlane { plane_point 0 -1 0; bounce 0.4 }
    affector ColourCurve
    {
        key 0    1   1   0.8 1
        key 0.4  1   0.5 0.1 1
        key 1    0.6 0.1 0.3 0
    }
}
`;
  return { script: "effect.particle", texts: { "effect.particle": script }, files: new Map() };
}

export function materialsIn(text: string): string[] {
  return Array.from(
    text.matchAll(/(?:^|[\s}])material[ \t]+(?:"([^"\n]+)"|([^\s:{]+))(?=[^{};]*\{)/g),
    ([, quoted, plain]) => quoted ?? plain ?? "",
  );
}

/** To find one material, Mote reads every material file. This leaves out those that nothing else names. */
export function withoutUnusedMaterials(paths: string[], textOf: (path: string) => string): string[] {
  const unused = new Map(
    paths.filter((path) => isText(path) && !isScript(path)).map((path) => [path, materialsIn(textOf(path))]),
  );
  for (const used = paths.filter(isScript); used.length > 0;) {
    const text = textOf(used.pop() ?? "").toLowerCase();
    for (const [path, names] of unused) {
      if ([fileName(path), ...names].some((name) => text.includes(name.toLowerCase())) && unused.delete(path))
        used.push(path);
    }
  }
  return paths.filter((path) => !unused.has(path));
}

// The words that fit each place in a script, with their help. Emitters, affectors, their attributes and
// the functions of code come from Mote's declarations.
import type { AttributeHelp, Reference } from "mote-particles";

export interface Word {
  name: string;
  /** CodeMirror's kind of completion. */
  type: "keyword" | "class" | "property" | "function" | "variable" | "enum";
  /** What it takes. */
  detail: string;
  help: string;
}

/** Where the cursor is. */
export interface Place {
  /** The words before the brace of each block around it, outermost first. */
  headers: string[][];
  /** The whole words of its statement so far. */
  statement: string[];
}

export const codeBlocks = ["on_birth", "on_step", "shade"];
const materialBlocks = ["material", "technique", "pass", "texture_unit"];

function listed(type: Word["type"], entries: Record<string, string>): Word[] {
  return Object.entries(entries).map(([name, help]) => ({ name, type, detail: "", help }));
}

const topWords = listed("keyword", {
  particle_system: "Starts a system: a set of particles with its own emitters, affectors and material.",
  material: "Starts a material, which says how particles are drawn.",
  abstract: "Makes the block that follows serve only as a base for others.",
  import: '`import * from "FILE"` makes the blocks of another file available as bases.',
  set: "`set $name value` declares a variable.",
});

const codeWords = listed("variable", {
  time: "The instance's seconds.",
  position: "The particle's position, as a `vec3`.",
  velocity: "The particle's velocity, as a `vec3`.",
  colour: "The particle's colour, or in `shade` the pixel's, as a `vec4`.",
  size: "The particle's width and height, as a `vec2`.",
  rotation: "The particle's angle in degrees.",
  cell: "The particle's cell of the flipbook.",
  life: "The particle's whole lifetime. `on_birth` can set it.",
  id: "The particle's serial number.",
  age: "The seconds since the particle's birth.",
  progress: "The particle's age divided by its life.",
  dt: "The length of this step, in seconds.",
  uv: "In `shade`, the pixel's place on the sprite.",
  kill: "Ends the particle in this step.",
});

/** Materials have no declarations. These are their commonest words, by the block that they go in. */
const materialWords: Record<string, Word[] | undefined> = {
  material: listed("keyword", { technique: "Holds a `pass`." }),
  technique: listed("keyword", { pass: "Holds the blend and the textures." }),
  pass: listed("property", {
    scene_blend: "How it mixes with the picture: `add`, `alpha_blend`, `modulate`, `colour_blend`, or two factors.",
    depth_write: "`on` or `off`: whether it hides what is drawn behind it later.",
    depth_check: "`on` or `off`: whether things in front of it hide it.",
    cull_hardware: "`none`, `clockwise` or `anticlockwise`: which faces are not drawn.",
    alpha_rejection: "Keeps only the pixels whose alpha passes a test, as in `greater 128`.",
    texture_unit: "Holds one texture.",
  }),
  texture_unit: listed("property", {
    texture: "The name of a picture.",
    tex_address_mode: "`wrap`, `clamp`, `mirror` or `border`.",
    use_as: "Its job: `colour`, `mask`, `dissolve`, `ramp`, `flow`, `haze`, `normal_map`, `motion_vectors` or `data`.",
    scroll_anim: "Moves it by so many widths and heights a second.",
    rotate_anim: "Turns it so many times a second.",
    scale: "Enlarges it along U and V.",
    strength: "For `flow`, `motion_vectors` and `haze`: the largest shift.",
  }),
};

export function placeAt(textBefore: string): Place {
  const place: Place = { headers: [], statement: [] };
  let lastLine: string[] = [];
  for (const [token] of textBefore.matchAll(/\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"\n]*"?|[{};\n=]|[^\s{};="]+/g)) {
    if (token.startsWith("//") || token.startsWith("/*")) continue;
    if (!"{};\n".includes(token)) {
      place.statement.push(token);
      continue;
    }
    // A brace may stand on the line after its header.
    if (place.statement.length > 0) lastLine = place.statement;
    if (token === "{") place.headers.push(lastLine.filter((word) => word !== "abstract"));
    if (token === "}") place.headers.pop();
    if (token !== "\n") lastLine = [];
    place.statement = [];
  }
  return place;
}

export class Vocabulary {
  /** The names that the library's files offer, for attributes that take one. */
  names: { materials: string[]; files: string[]; systems: readonly string[] } = {
    materials: [],
    files: [],
    systems: [],
  };

  constructor(private readonly reference: Reference) {}

  /** `declared` has the names of the script's own parameters, attributes and curves. */
  wordsAt({ headers, statement }: Place, declared: string[]): Word[] {
    const [keyword = "", type = ""] = headers.at(-1) ?? [];
    if (statement.includes("=") || headers.some(([word = ""]) => codeBlocks.includes(word))) {
      const functions = this.reference.functions.map(({ name, declaration, help }): Word => ({
        name,
        type: "function",
        detail: declaration,
        help,
      }));
      const own = declared.map((name): Word => ({
        name,
        type: "variable",
        detail: "",
        help: "Declared in this script.",
      }));
      return [...own, ...codeWords, ...functions];
    }
    if (headers.length === 0) return statement.every((word) => word === "abstract") ? topWords : [];
    const isMaterial = materialBlocks.includes(keyword);
    const isSystem = headers.length === 1 && !isMaterial;
    const attributes = [
      ...this.#attributesOf(keyword, type),
      ...this.#attributesOf("block", isSystem ? "particle_system" : keyword),
    ];
    const [first] = statement;
    if (first !== undefined) return statement.length === 1 ? this.#valuesOf(first, attributes) : [];
    return [
      ...(isSystem ? this.#blocks() : (materialWords[isMaterial ? keyword : ""] ?? [])),
      ...attributes.map(({ name, takes, help, default: initial }): Word => ({
        name,
        type: "property",
        detail: takes,
        help: initial === "" || initial === '""' ? help : `${help} The default is \`${initial}\`.`,
      })),
    ];
  }

  #attributesOf(kind: string, name: string): AttributeHelp[] {
    return this.reference.types.find((one) => one.kind === kind && one.name === name)?.attributes ?? [];
  }

  #blocks(): Word[] {
    const blocks = this.reference.types.filter(({ kind, name }) => kind === "block" && name !== "particle_system");
    return listed("keyword", {
      ...Object.fromEntries(blocks.map(({ name, help }) => [name, help])),
      emitter: "`emitter TYPE { }` spawns particles.",
      affector: "`affector TYPE { }` changes particles while they live.",
    });
  }

  #valuesOf(first: string, attributes: AttributeHelp[]): Word[] {
    if (first === "emitter" || first === "affector") {
      return this.reference.types
        .filter(({ kind }) => kind === first)
        .map(({ name, help }) => ({ name, type: "class", detail: "", help }));
    }
    const attribute = attributes.find(({ name }) => name === first);
    const takes = first === "texture" ? "picture" : (attribute?.type ?? "");
    const endings = { picture: /\.(png|jpe?g|bmp|tga|dds)$/i, mesh: /\.obj$/i, "vector field": /\.fga$/i };
    const names = [
      ...(attribute?.words ?? []),
      ...(takes === "true or false" ? ["true", "false"] : []),
      ...(first.endsWith("material") ? this.names.materials : []),
      ...(first === "member" || first === "system" ? this.names.systems : []),
      ...Object.entries(endings).flatMap(([kind, ending]) =>
        takes.includes(kind) ? this.names.files.filter((file) => ending.test(file)) : [],
      ),
    ];
    return names.map((name) => ({ name, type: "enum", detail: "", help: attribute?.help ?? "" }));
  }
}

// Loads the project as it is edited, and keeps the editor, the lists and the preview in step with it.
import { zipSync } from "fflate";
import type { Diagnostic, Effect, Library, Mote } from "mote-particles";
import { byId, element, reportingErrors, save } from "./dom";
import { Editor } from "./editor/editor";
import { Vocabulary } from "./editor/vocabulary";
import { scriptOf, type Example } from "./example";
import { Preview } from "./preview";
import {
  decodeText,
  fileName,
  isScript,
  isText,
  materialsIn,
  newProject,
  withoutUnusedMaterials,
  type Files,
  type Project,
} from "./project";

/** A large quota is allowed, since the budget holds it. These limit what the budget cannot. */
const limits = { quota: 2e9, emitEmitterQuota: 2000, fixedSteps: 32, fileBytes: 4 << 20 };
const typingPauseMilliseconds = 200;
const mostProblemsListed = 50;

function fillSelect(
  select: HTMLSelectElement,
  values: readonly string[],
  chosen: string,
  labelOf = (value: string) => value,
): void {
  select.replaceChildren(...values.map((value) => element("option", { value }, labelOf(value))));
  select.value = chosen;
}

/** The name comes first, since a narrow list cuts off the end. */
function fileLabel(path: string): string {
  return path.includes("/") ? `${fileName(path)}  (${path.slice(0, path.lastIndexOf("/"))})` : path;
}

export class Workspace {
  project: Project = newProject();
  readonly #preview: Preview;
  readonly #vocabulary: Vocabulary;
  readonly #editor: Editor;
  readonly #fileChoice = byId("file", HTMLSelectElement);
  readonly #systemChoice = byId("system", HTMLSelectElement);
  readonly #scenery = byId("scenery", HTMLInputElement);
  /** The library of the effect that is playing. */
  #playing: Library | undefined;
  #diagnostics: readonly Diagnostic[] = [];
  #pendingLoad: ReturnType<typeof setTimeout> | undefined;
  /** The files that the script needed when it was last loaded. */
  filesUsed: string[] = [];

  constructor(
    private readonly mote: Mote,
    private readonly gallery: { examples: Example[]; files: Files },
    onEdit: () => void,
    private readonly onChoice: () => void,
  ) {
    this.#preview = new Preview(mote);
    this.#vocabulary = new Vocabulary(mote.reference());
    this.#editor = new Editor(this.#vocabulary, (path, text) => {
      this.project.texts[path] = text;
      onEdit();
      clearTimeout(this.#pendingLoad);
      this.#pendingLoad = setTimeout(() => reportingErrors(() => this.#load(false)), typingPauseMilliseconds);
    });
    this.#fileChoice.addEventListener("change", () => this.#chooseFile(this.#fileChoice.value));
    this.#systemChoice.addEventListener("change", () => {
      this.project.system = this.#systemChoice.value;
      this.#load(true);
      this.#editor.showSystem(this.project.system);
      onChoice();
    });
    for (const id of ["background", "bloom", "parameters"]) {
      byId(id, HTMLElement).addEventListener("change", () => {
        this.project.looks = this.#preview.looks;
        onChoice();
      });
    }
    this.#scenery.addEventListener("change", () => this.#load(false));
  }

  open(project: Project): void {
    this.project = project;
    this.#editor.forgetFiles();
    this.#editor.open(project.script, this.textOf(project.script));
    this.#findNames();
    this.#load(true);
  }

  /** A file with the same name as one that is there replaces it. */
  addMedia(files: Files): void {
    const texts = Object.entries(this.project.texts).filter(([path]) => !files.has(path));
    this.project = {
      ...this.project,
      texts: Object.fromEntries(texts),
      files: new Map([...this.project.files, ...files]),
    };
    const shown = this.#editor.path;
    if (files.has(shown)) {
      this.#editor.forgetFiles();
      this.#editor.open(shown, this.textOf(shown));
    }
    this.#findNames();
    this.#load(false);
  }

  /** It tells drafts apart: the folder that was dropped in, or else the first system. */
  get title(): string {
    const { script, files } = this.project;
    const system = /^[ \t]*particle_system[ \t]+([^\s:{]+)/m.exec(this.textOf(script))?.[1];
    const folder = files.has(script) && script.includes("/") ? script.slice(0, script.indexOf("/")) : undefined;
    return (folder ?? system ?? fileName(script)).slice(0, 80);
  }

  textOf(path: string): string {
    return (
      this.project.texts[path] ??
      decodeText(this.project.files.get(path) ?? this.gallery.files.get(path) ?? new Uint8Array())
    );
  }

  download(): void {
    this.#load(false);
    const files = this.#files();
    const used = this.filesUsed.map((path) => [path, files.get(path) ?? new Uint8Array()] as const);
    save(fileName(this.project.script).replace(/\.\w+$/, ".zip"), new Blob([zipSync(Object.fromEntries(used))]));
  }

  #files(): Files {
    const texts = Object.entries(this.project.texts).map(
      ([path, text]) => [path, new TextEncoder().encode(text)] as const,
    );
    return new Map([...this.gallery.files, ...this.project.files, ...texts]);
  }

  #findNames(): void {
    const files = [...this.#files()];
    const materials = files.flatMap(([path, bytes]) =>
      isText(path) && !isScript(path) ? materialsIn(decodeText(bytes)) : [],
    );
    this.#vocabulary.names = { materials, files: files.map(([path]) => fileName(path)), systems: [] };
  }

  #chooseFile(path: string): void {
    this.#editor.open(path, this.textOf(path));
    this.#fileChoice.value = path;
    if (isScript(path) && path !== this.project.script && this.project.files.has(path)) {
      this.project = { ...this.project, script: path, system: undefined };
      this.#load(true);
      this.onChoice();
    }
    this.#editor.underline(this.#diagnostics);
  }

  /** Each load has a library of its own, so that the last good effect can go on playing from the old one. */
  #load(isFresh: boolean): void {
    clearTimeout(this.#pendingLoad);
    const library = this.mote.library({ advise: true, limits });
    try {
      for (const [path, bytes] of this.#files()) library.setFile(path, bytes);
      library.loadFile(this.project.script);
      this.#diagnostics = library.diagnostics;
      this.filesUsed = withoutUnusedMaterials(library.filesRead, (path) => this.textOf(path));
      this.#showFilesAndProblems();
      this.#play(library, isFresh);
    } finally {
      if (library !== this.#playing) library.dispose();
    }
  }

  #play(library: Library, isFresh: boolean): void {
    const { systems } = library;
    const errors = this.#diagnostics.filter(({ severity }) => severity === "error");
    const previous = this.project.system ?? (isFresh ? undefined : this.#systemChoice.value);
    const name = previous !== undefined && systems.includes(previous) ? previous : systems[0];
    // An error in another system of the file does not keep this one from playing.
    const isBroken =
      name === undefined ||
      errors.some(
        ({ system }) => system === "" || system === name || system === previous || !systems.includes(previous ?? name),
      );
    if (isBroken && !isFresh && this.#playing) {
      this.#preview.setStatus(
        `The script has ${errors.length > 0 ? "an error" : "no system"}. The last version that worked is playing.`,
      );
      return;
    }
    this.#preview.setStatus(name === undefined ? "The script has no system that can play." : "");
    fillSelect(this.#systemChoice, systems, name ?? "");
    this.#vocabulary.names.systems = systems;
    const example =
      name === systems[0] ? this.gallery.examples.find((one) => scriptOf(one) === this.project.script) : undefined;
    byId("scenery-label", HTMLElement).hidden = !example;
    const effect = name === undefined ? undefined : this.#staged(library, name, example);
    if (isFresh || !effect) this.#preview.open(effect, example, this.project.looks);
    else this.#preview.replace(effect);
    this.#playing?.dispose();
    this.#playing = effect && library;
  }

  /** The scenery is a system that has the effect as a member, so it serves only while that keeps its name. */
  #staged(library: Library, name: string, example: Example | undefined): Effect {
    if (example?.scene === `${name}/Scene` && this.#scenery.checked) {
      const staged = `${name}/Staged`;
      library.loadText(`particle_system ${staged} { member ${example.scene} {} }`, `${example.sceneryFile}.mote`);
      if (library.systems.includes(staged)) return library.effect(staged);
    }
    return library.effect(name);
  }

  #showFilesAndProblems(): void {
    const paths = [
      this.project.script,
      this.#editor.path,
      ...[...this.project.files.keys()].filter(isScript),
      ...this.filesUsed.filter(isText),
    ];
    fillSelect(
      this.#fileChoice,
      [...new Set(paths)].sort((a, b) => Number(isScript(b)) - Number(isScript(a)) || a.localeCompare(b)),
      this.#editor.path,
      fileLabel,
    );
    this.#editor.underline(this.#diagnostics);
    const items = this.#diagnostics.slice(0, mostProblemsListed).map((diagnostic) => {
      const { severity, file, line, message } = diagnostic;
      const onclick = (): void => {
        if (file !== this.#editor.path) this.#chooseFile(file);
        this.#editor.reveal(diagnostic);
      };
      const place = `${file === this.project.script ? "line" : `${fileName(file)}, line`} ${line}`;
      const button = element(
        "button",
        { onclick },
        element("b", {}, `${severity === "error" ? "Error" : "Warning"} on ${place}: `),
        message,
      );
      return element("li", { className: severity }, button);
    });
    byId("problems", HTMLElement).replaceChildren(...items);
  }
}

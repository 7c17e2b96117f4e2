// Which project is open: an example, a link, dropped files or a draft. Opening one never changes a draft.
import type { Mote } from "mote-particles";
import { byId, element, messageOf, notify, onClick, reportingErrors } from "./dom";
import { deleteDraft, DraftWriter, filesOf, listDrafts, type Draft } from "./drafts";
import { listenForFiles } from "./dropping";
import { scriptOf, type Example } from "./example";
import { decodeLink, encodeLink, linkPrefix } from "./link";
import { fileName, isScript, newProject, type Files, type Project } from "./project";
import { Workspace } from "./workspace";

const examplePrefix = "#example=";
const firstExample = "portal";

export class Playground {
  readonly #workspace: Workspace;
  readonly #thumbnails = new Map<Example, HTMLButtonElement>();
  #writer = new DraftWriter();
  /** Whether the last change could not be saved. */
  #isUnsaved = false;
  #savesUnderWay = 0;

  constructor(
    mote: Mote,
    private readonly examples: Example[],
    files: Files,
  ) {
    const saveIfDraft = (): void => {
      if (this.#writer.id !== undefined) this.#save(false);
    };
    this.#workspace = new Workspace(mote, { examples, files }, () => this.#save(false), saveIfDraft);
    this.#showGallery();
    onClick("new", () => this.#open(newProject(), ""));
    onClick("share", () => this.#share());
    onClick("download-effect", () => this.#workspace.download());
    byId("work-menu", HTMLElement).addEventListener("beforetoggle", () => this.#showDrafts());
    listenForFiles((dropped) => this.#take(dropped));
    window.addEventListener("hashchange", () => reportingErrors(() => this.followAddress()));
    window.addEventListener(
      "beforeunload",
      (event) => (this.#isUnsaved || this.#savesUnderWay > 0) && event.preventDefault(),
    );
  }

  /** With nothing in the address, it opens this tab's draft, or else the newest. */
  async followAddress(): Promise<void> {
    const { hash } = location;
    let problem = "";
    try {
      if (hash.startsWith(linkPrefix)) {
        this.#open({ ...decodeLink(hash), files: new Map() }, hash);
        return;
      }
    } catch (error) {
      problem = messageOf(error);
    }
    const drafts = listDrafts();
    const named = this.examples.find(({ name }) => hash === examplePrefix + name);
    const draft = drafts.find(({ id }) => id === history.state) ?? drafts[0];
    const example = named ?? this.examples.find(({ name }) => name === firstExample);
    if (draft && !named) await this.#openDraft(draft);
    else if (example) this.#openExample(example);
    if (problem) notify(problem);
  }

  #open(project: Project, hash: string, draft?: Draft): void {
    if (this.#isUnsaved && !confirm("Your work could not be saved in this browser. Leave it all the same?")) return;
    const [drafts, left] = [listDrafts(), this.#writer.id];
    const kept = drafts.find(({ id }) => id === left) ?? (hash.startsWith(linkPrefix) ? drafts[0] : undefined);
    this.#writer = new DraftWriter(draft);
    this.#isUnsaved = false;
    history.replaceState(draft?.id, "", location.pathname + location.search + hash);
    for (const [example, button] of this.#thumbnails) button.ariaCurrent = String(scriptOf(example) === project.script);
    notify(kept && !draft ? `Your ${kept.title} is kept under “Your work”.` : "", {
      isBrief: true,
      action: kept && ["Go back to it", () => this.#openDraft(kept)],
    });
    this.#workspace.open(project);
  }

  #openExample(example: Example): void {
    this.#open({ script: scriptOf(example), texts: {}, files: new Map() }, examplePrefix + example.name);
  }

  async #openDraft(draft: Draft): Promise<void> {
    const files = await filesOf(draft);
    this.#open({ ...draft, files }, "", draft);
    if (draft.filesKey !== undefined && files.size === 0)
      notify("This browser no longer has the files that were dropped in. Drop them in again.");
  }

  /** `news` is shown once it has been saved. */
  #save(haveFilesChanged: boolean, news?: string): void {
    this.#isUnsaved = false;
    ++this.#savesUnderWay;
    void this.#writer
      .save(this.#workspace.project, this.#workspace.title, haveFilesChanged)
      .then(() => news && notify(news, { isBrief: true }))
      .catch((error: unknown) => {
        this.#isUnsaved = true;
        notify(`This browser cannot keep your work, so download it before you leave. ${messageOf(error)}`);
      })
      .finally(() => --this.#savesUnderWay);
    // The address no longer describes what is open.
    if (history.state !== this.#writer.id || location.hash)
      history.replaceState(this.#writer.id, "", location.pathname + location.search);
  }

  /** Scripts start a project of their own. Other files join the one that is open. */
  #take(files: Files): void {
    const [script] = [...files.keys()].filter(isScript).sort();
    const names = [...files.keys()].filter((path) => script === undefined || isScript(path)).map(fileName);
    const listed = `${names.slice(0, 3).join(", ")}${names.length > 3 ? ` and ${names.length - 3} more` : ""}`;
    if (script === undefined) {
      this.#workspace.addMedia(files);
      this.#save(true, `The script can now use ${listed}.`);
      return;
    }
    // Textures are often dropped first, and their script afterwards. Another game's are left behind.
    const earlier = this.#workspace.project.files;
    const media = [...earlier.keys()].some(isScript) ? [] : earlier;
    const project = { script, texts: {}, files: new Map([...media, ...files]) };
    this.#open(project, "");
    if (this.#workspace.project === project)
      this.#save(true, `Opened ${listed}. “Your work” keeps this, and what you had before.`);
  }

  async #share(): Promise<void> {
    const { project, filesUsed } = this.#workspace;
    const texts = Object.fromEntries(Object.entries(project.texts).filter(([path]) => filesUsed.includes(path)));
    const hash = encodeLink({
      ...project,
      texts: { ...texts, [project.script]: this.#workspace.textOf(project.script) },
    });
    const link = new URL(hash, location.href).href;
    const isCopied = await (async () => navigator.clipboard.writeText(link))().then(
      () => true,
      () => false,
    );
    const lacksFiles = filesUsed.some((path) => project.files.has(path) && path !== project.script && !(path in texts));
    notify(
      (isCopied
        ? "The link is copied. It holds your edits and the preview’s settings."
        : "Copy this link. It holds your edits and the preview’s settings.") +
        (lacksFiles ? " It does not hold the files that you added: to send those too, use Download." : ""),
      { link },
    );
  }

  /** The gallery is one stop for Tab, and the arrow keys move within it. */
  #showGallery(): void {
    for (const example of this.examples) {
      const picture = element("img", { src: `thumbnails/${example.name}.webp`, alt: "" });
      const onclick = (): void => reportingErrors(() => this.#openExample(example));
      this.#thumbnails.set(
        example,
        element(
          "button",
          { onclick, tabIndex: this.#thumbnails.size === 0 ? 0 : -1 },
          picture,
          element("span", {}, example.title),
        ),
      );
    }
    const buttons = [...this.#thumbnails.values()];
    const list = byId("examples", HTMLElement);
    list.append(...buttons.map((button) => element("li", {}, button)));
    list.addEventListener("focusin", ({ target }) => {
      for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
    });
    list.addEventListener("keydown", (event) => {
      const by = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
      if (by === 0) return;
      event.preventDefault();
      buttons[buttons.findIndex((button) => button === event.target) + by]?.focus();
    });
    list.addEventListener("wheel", (event) => (list.scrollLeft += event.deltaY), { passive: true });
  }

  #showDrafts(): void {
    const items = listDrafts().map((draft) => {
      const name = draft.title;
      const open = (): void => {
        byId("work-menu", HTMLElement).hidePopover();
        reportingErrors(() => this.#openDraft(draft));
      };
      const remove = async (): Promise<void> => {
        if (confirm(`Delete your ${name}? This cannot be undone.`)) await deleteDraft(draft);
        this.#showDrafts();
      };
      const when = new Date(draft.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
      return element(
        "li",
        {},
        element(
          "button",
          { onclick: open },
          name,
          element("small", {}, `${fileName(draft.script)} · ${draft.id === this.#writer.id ? "open now" : when}`),
        ),
        element("button", { onclick: () => reportingErrors(remove), ariaLabel: `Delete ${name}` }, "Delete"),
      );
    });
    byId("drafts", HTMLElement).replaceChildren(...items);
  }
}

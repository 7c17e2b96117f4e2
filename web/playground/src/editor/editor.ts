import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import type { Diagnostic } from "mote-particles";
import { byId, element } from "../dom";
import { highlighting } from "./highlighting";
import { placeAt, type Vocabulary, type Word } from "./vocabulary";

const hint = "Put the cursor on a word to see what it does. Ctrl+Space lists the words that fit.";

/** Help marks its code with backticks. */
function helpNodes({ name, detail, help }: Word): (Node | string)[] {
  const title = detail.includes(`${name}(`)
    ? [element("code", {}, detail)]
    : [element("code", {}, name), detail && ` · ${detail}`];
  return [
    ...title,
    " — ",
    ...help.split("`").map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part)),
  ];
}

export class Editor {
  readonly #view = new EditorView({ parent: byId("editor", HTMLElement) });
  /** Each file keeps its cursor and its undo history. */
  readonly #states = new Map<string, EditorState>();
  #path = "";

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly onEdit: (path: string, text: string) => void,
  ) {}

  get path(): string {
    return this.#path;
  }

  forgetFiles(): void {
    this.#states.clear();
    this.#path = "";
  }

  open(path: string, text: string): void {
    if (this.#path !== "") this.#states.set(this.#path, this.#view.state);
    this.#path = path;
    this.#view.setState(this.#states.get(path) ?? EditorState.create({ doc: text, extensions: this.#extensions() }));
    this.#view.scrollDOM.scrollTop = 0;
    this.#showHelp();
  }

  underline(diagnostics: readonly Diagnostic[]): void {
    const marks = diagnostics
      .filter(({ file }) => file === this.#path)
      .map((diagnostic) => ({
        ...this.#rangeOf(diagnostic),
        severity: diagnostic.severity,
        message: diagnostic.message,
      }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  reveal(diagnostic: Diagnostic): void {
    const { from, to } = this.#rangeOf(diagnostic);
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }

  showSystem(name: string): void {
    const headers = this.#view.state.sliceDoc().matchAll(/^[ \t]*(?:particle_system[ \t]+)?"?([^\s:{"]+)/gm);
    const at = [...headers].find(([, word]) => word === name)?.index;
    if (at !== undefined)
      this.#view.dispatch({ selection: { anchor: at }, effects: EditorView.scrollIntoView(at, { y: "start" }) });
  }

  #rangeOf({ line, column, marked }: Diagnostic): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from: start, to: end, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    // Mote counts characters, and the editor counts UTF-16 units.
    const from =
      start +
      Array.from(text.slice(0, 2 * column))
        .slice(0, column - 1)
        .join("").length;
    return { from, to: Math.min(from + Math.max(marked.length, 1), end) };
  }

  #wordsAt(state: EditorState, position: number): Word[] {
    const declared = state.sliceDoc().matchAll(/\b(?:parameter|attribute|curve|ramp)[ \t]+(\w+)/g);
    return this.vocabulary.wordsAt(placeAt(state.sliceDoc(0, position)), [
      ...new Set(Array.from(declared, ([, name = ""]) => name)),
    ]);
  }

  #wordAt(position: number): Word | undefined {
    const { state } = this.#view;
    const range = state.wordAt(position);
    return range
      ? this.#wordsAt(state, range.from).find(({ name }) => name === state.sliceDoc(range.from, range.to))
      : undefined;
  }

  /** Among an attribute's values, it is the attribute's help. */
  #showHelp(): void {
    const { state } = this.#view;
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head);
    const statement = /\w[^{};]*$/.exec(line.text.slice(Math.max(head - line.from - 500, 0), head - line.from));
    const word = this.#wordAt(head) ?? (statement ? this.#wordAt(head - statement[0].length) : undefined);
    byId("help", HTMLElement).replaceChildren(...(word ? helpNodes(word) : [hint]));
  }

  #complete(context: CompletionContext): CompletionResult | null {
    if (context.matchBefore(/\/\/.*/)) return null;
    const isName = context.matchBefore(/(material|texture|mesh|image|grid|member|system)\s+\S*/);
    const from = context.matchBefore(isName ? /[\w/.-]*/ : /\w*/)?.from ?? context.pos;
    const followsKeyword = isName ?? context.matchBefore(/(emitter|affector) +/);
    if (
      (from === context.pos && !context.explicit && !followsKeyword) ||
      /^\d/.test(context.state.sliceDoc(from, context.pos))
    )
      return null;
    const words = new Map(this.#wordsAt(context.state, from).map((word) => [word.name, word]));
    const options = [...words.values()].map((word) => ({
      label: word.name,
      type: word.type,
      info: word.help ? () => element("p", { className: "help" }, ...helpNodes(word)) : undefined,
    }));
    return { from, options, validFor: /^\w*$/ };
  }

  /** Tab is left to move the focus, so that a keyboard is never trapped here. */
  #extensions(): Extension {
    return [
      highlighting,
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      drawSelection(),
      highlightActiveLine(),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      indentUnit.of("    "),
      autocompletion({ override: [(context) => this.#complete(context)], icons: false }),
      hoverTooltip(
        (_view, position) => {
          const word = this.#wordAt(position);
          return word
            ? { pos: position, create: () => ({ dom: element("p", { className: "help" }, ...helpNodes(word)) }) }
            : null;
        },
        { hideOnChange: true },
      ),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "The script" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.onEdit(this.#path, update.state.sliceDoc());
        if (update.docChanged || update.selectionSet) this.#showHelp();
      }),
    ];
  }
}

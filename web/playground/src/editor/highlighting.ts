import { HighlightStyle, StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { codeBlocks } from "./vocabulary";

interface State {
  depth: number;
  /** The depth outside the block of code that it is in. */
  codeDepth: number | undefined;
  isInComment: boolean;
  /** The statement's first word, and whether it has had an `=`. */
  first: string;
  isExpression: boolean;
  /** The last statement's first word, which a brace on the next line belongs to. */
  header: string;
}

const blockWords =
  /^(particle_system|abstract|import|set|emitter|affector|parameter|attribute|curve|ramp|member|technique|pass|texture_unit|on_birth|on_step|shade)$/;
const codeKeywords = /^(if|else|kill|const|true|false|bool|float[234]?|vec[234])$/;

function punctuation(character: string, state: State): string {
  if (character === "{" && codeBlocks.includes(state.header)) state.codeDepth ??= state.depth;
  state.depth = Math.max(state.depth + (character === "{" ? 1 : character === "}" ? -1 : 0), 0);
  if (character === "}" && state.depth === state.codeDepth) state.codeDepth = undefined;
  state.first = state.header = "";
  state.isExpression = false;
  return "punctuation";
}

function token(stream: StringStream, state: State): string | null {
  if (stream.sol()) [state.first, state.isExpression] = ["", false];
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^"[^"]*"?/)) return "string";
  if (stream.match(/^[{};]/)) return punctuation(stream.current(), state);
  if (stream.match(/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?f?(?!\w)/i)) return "number";
  if (stream.match(/^\$\w+/)) return "atom";
  if (state.isExpression || state.codeDepth !== undefined) {
    if (!stream.match(/^\w+/)) return stream.next() ? "operator" : null;
    return codeKeywords.test(stream.current()) ? "keyword" : stream.peek() === "(" ? "typeName" : null;
  }
  if (!stream.match(/^[^\s{};="]+/)) {
    state.isExpression = stream.next() === "=";
    return "operator";
  }
  const word = stream.current();
  if (state.first !== "" && state.first !== "abstract")
    return /^(emitter|affector)$/.test(state.first) || state.depth === 0 ? "typeName" : "string";
  state.first = state.header = word;
  return blockWords.test(word) || (word === "material" && state.depth === 0) ? "keyword" : "propertyName";
}

const language = StreamLanguage.define<State>({
  startState: () => ({
    depth: 0,
    codeDepth: undefined,
    isInComment: false,
    first: "",
    isExpression: false,
    header: "",
  }),
  token,
  indent: (state, textAfter, context) => (state.depth - (textAfter.startsWith("}") ? 1 : 0)) * context.unit,
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[{}]$/ },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "#8590a8", fontStyle: "italic" },
  { tag: tags.keyword, color: "#ff9d6e" },
  { tag: tags.typeName, color: "#ffd479" },
  { tag: tags.propertyName, color: "#9ecbff" },
  { tag: tags.number, color: "#d5b2ff" },
  { tag: tags.string, color: "#a6e0a1" },
  { tag: tags.atom, color: "#7fe0dc" },
  { tag: [tags.punctuation, tags.operator], color: "#9aa3b8" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", backgroundColor: "#11131b", fontSize: "13px" },
    "&.cm-focused": { outline: "1px solid var(--dim)", outlineOffset: "-1px" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
    // A line that wraps goes on further in than any statement starts.
    ".cm-line": { paddingLeft: "calc(12ch + 6px)", textIndent: "-12ch" },
    ".cm-gutters": { backgroundColor: "#11131b", color: "#7d869c", border: "none" },
    ".cm-activeLine": { backgroundColor: "#ffffff0a" },
    ".cm-tooltip": { backgroundColor: "var(--raised)", border: "1px solid var(--line)", borderRadius: "6px" },
    ".cm-completionDetail": { color: "#aab2c5" },
    ".cm-tooltip.cm-completionInfo": { padding: "0" },
  },
  { dark: true },
);

export const highlighting = [language, syntaxHighlighting(colours), theme];

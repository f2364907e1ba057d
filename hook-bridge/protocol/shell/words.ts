import type { HereDoc, ParameterExpansionPart, SyntaxNode, Word, WordPart } from "unbash";
import { literal, type Arg, type Stream } from "./effects";
import { expandBraces, expandGlob, quote, unquote, wildcard } from "./patterns";
import type { Reading } from "./reading";
import { POSITIONALS, Scope } from "./scope";

/** Separates the fields of one word. No argument can hold it. */
const BREAK = "\0";
const LONGEST_TRIM = 512;

/** Expands words as the shell does, as far as that is possible without running anything. */
export class Words {
  constructor(
    private readonly reading: Reading,
    private readonly scope: Scope,
    /** Reads the commands nested in a node and gives their output. */
    private readonly visit: (node: SyntaxNode, scope: Scope) => Stream,
  ) {}

  /** The arguments that a word becomes. */
  fields(word: Word): Arg[] {
    const pattern = this.pattern(word, false);
    const braced = word.parts?.some(({ type }) => type === "BraceExpansion");
    const patterns = pattern === undefined ? undefined : braced ? expandBraces(pattern, this.reading) : [pattern];
    const expanded = patterns
      ?.flatMap((each) => each.split(BREAK))
      .filter((field) => field !== "" || /^(''|""|"\$\{?\w+\}?")$/.test(word.text))
      .map((field) => expandGlob(field, this.reading, this.scope));
    if (!expanded?.every((names) => names !== undefined)) return [{ text: word.text, known: false }];
    return expanded.flat().map(literal);
  }

  /** A word that is neither split nor matched against files, such as the value of an assignment. */
  text(word: Word): string | undefined {
    const pattern = this.pattern(word, true);
    return pattern === undefined ? undefined : unquote(pattern).replaceAll(BREAK, " ");
  }

  heredoc({ body, delimiter, operator }: HereDoc): string | undefined {
    const plain = delimiter?.quoted ? body.text : body.text.replace(/\\(?:\n|([$`\\]))/g, "$1");
    const pattern = body.parts ? this.join(body.parts, true) : quote(plain);
    const text = pattern === undefined ? undefined : unquote(pattern).replaceAll(BREAK, " ");
    return operator === "<<-" ? text?.replace(/^\t+/gm, "") : text;
  }

  private pattern(word: Word, whole: boolean): string | undefined {
    const pattern = word.parts ? this.join(word.parts, false, whole) : joinLines(word.text);
    const [tilde, name = "", user] = /^(\w+=)?~([^/]*)/.exec(word.text) ?? [];
    if (tilde === undefined || pattern === undefined) return pattern;
    const home = user === "" ? this.scope.get("HOME")?.[0] : undefined;
    return home === undefined ? undefined : name + quote(home) + pattern.slice(tilde.length);
  }

  /** Every part is read even after an unknown one, since any of them may run a command. */
  private join(parts: readonly WordPart[], quoted: boolean, whole = quoted): string | undefined {
    const patterns = parts.map((part) => this.part(part, quoted, whole));
    return patterns.includes(undefined) ? undefined : patterns.join("");
  }

  private part(part: WordPart, quoted: boolean, whole: boolean): string | undefined {
    switch (part.type) {
      case "Literal":
        return quoted ? quote(part.value) : joinLines(part.text);
      case "SingleQuoted":
      case "AnsiCQuoted":
        return quote(part.value);
      case "DoubleQuoted":
      case "LocaleString":
        return this.join(part.parts, true);
      case "Glob":
        return part.parts ? this.enclose("[", part.parts, "]") : part.text;
      case "BraceExpansion":
        return part.parts ? this.enclose("{", part.parts, "}") : part.text;
      case "SimpleExpansion":
        return this.spread(this.variable(part.text.slice(1)), whole);
      case "ParameterExpansion":
        return this.spread(this.parameter(part), whole);
      case "CommandExpansion": {
        const output = part.script ? this.visit(part.script, new Scope(this.scope))() : this.reading.giveUp()();
        return this.spread(output === undefined ? undefined : [output.replace(/(^|[^\n])\n+$/, "$1")], whole);
      }
      default:
        this.visit(part, new Scope(this.scope));
        return part.type === "ProcessSubstitution" ? "/dev/fd/63" : undefined;
    }
  }

  private enclose(open: string, parts: readonly WordPart[], close: string): string | undefined {
    const inner = this.join(parts, false);
    return inner === undefined ? undefined : open + inner + close;
  }

  private spread(values: string[] | undefined, whole: boolean): string | undefined {
    if (!values?.every((value) => this.reading.afford(value.length + 1))) return undefined;
    const joined = values.join(BREAK);
    return whole ? quote(joined) : joined.replace(/[\\{},]/g, "\\$&").replace(/[ \t\n]+/g, BREAK);
  }

  private variable(name: string): string[] | undefined {
    if (name === "@" || name === "*") return this.scope.get(POSITIONALS);
    if (/^[1-9]\d*$/.test(name)) return this.scope.get(POSITIONALS)?.slice(Number(name) - 1, Number(name));
    return this.scope.get(name)?.slice(0, 1);
  }

  private parameter(part: ParameterExpansionPart): string[] | undefined {
    const { parameter, index, operation, prefix } = part;
    if (!prefix && !operation && index?.text === "@") return this.scope.get(parameter);
    if (!prefix && !index) {
      const values = this.variable(parameter);
      if (!operation) return values;
      if (operation.type === "Default" && !operation.operator.endsWith("+")) {
        const fallback = this.text(operation.operand);
        if (values?.[0] || (!values && this.scope.has(parameter))) return values;
        return fallback === undefined || operation.operator.endsWith("?") ? undefined : [fallback];
      }
      if (operation.type === "Remove") {
        const pattern = this.pattern(operation.operand, true);
        const [value] = values ?? [];
        if (pattern === undefined || value === undefined || value.length > LONGEST_TRIM) return undefined;
        return this.reading.afford(value.length ** 2) ? [trim(value, operation.operator, pattern)] : undefined;
      }
    }
    this.visit(part, this.scope);
    return undefined;
  }
}

function joinLines(source: string): string {
  return source.replace(/\\[^]/g, (escape) => (escape === "\\\n" ? "" : escape));
}

/** `${name%.js}` and its three relatives. */
function trim(value: string, operator: string, pattern: string): string {
  const matches = wildcard(pattern);
  const cuts = Array.from({ length: value.length + 1 }, (_, index) => index);
  if (operator === "##" || operator === "%") cuts.reverse();
  if (operator.startsWith("#")) return value.slice(cuts.find((cut) => matches(value.slice(0, cut))));
  return value.slice(
    0,
    cuts.find((cut) => matches(value.slice(cut))),
  );
}

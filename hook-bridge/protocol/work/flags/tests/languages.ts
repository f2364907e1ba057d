// How tests are written in each language. The patterns are matched against code whose comments and strings are blank.
// A match may start with spaces or punctuation, which only say where it can stand.

export interface TestLanguage {
  extension: RegExp;
  /** The files that may hold tests. */
  files: RegExp;
  /** A comment is the first group; any other match is a string. */
  hidden: RegExp;
  /** Where a test starts. Its name is the first group, or else the string that follows. */
  test: RegExp;
  assertion: RegExp;
  /** Code in which an assertion cannot fail its test. */
  disarmed: RegExp;
  /** A skip that stands before its test, or is its start. */
  skipAhead: RegExp;
  /** A skip in a test's body. */
  skipInside: RegExp;
  /** What takes a whole file out of the run. It is matched against the text as it is. */
  skipFile?: RegExp;
  only?: RegExp;
  /** Makes many tests of one. */
  table: RegExp;
  /** Where the tests start in a file that holds other code too. */
  start?: (path: string, code: string) => number;
}

const any = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "gm");

const SLASH_COMMENT = /(\/\/.*|\/\*[^]*?(?:\*\/|(?![^])))/;
const HASH_COMMENT = /(#.*)/;
const DOUBLE_QUOTED = /"(?:[^"\\\n]|\\[^])*"/;
const SINGLE_QUOTED = /'(?:[^'\\\n]|\\[^])*'/;
const CHARACTER = /'(?:[^'\\\n]|\\.[^'\n]{0,8})'/;
const TRIPLE_QUOTED = /"""[^]*?"""|'''[^]*?'''/;
const LONG_QUOTED = /"(?:[^"\\]|\\[^])*"/;
const REGEX_LITERAL = /[(,=:[!&|?~]\s{0,80}\/(?!\*)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,80}\]){1,300}\//;

/** A bare `return`, with what follows it in its block. */
const AFTER_RETURN = /^([ \t]*)return(?: None)?;?[ \t]*\r?\n(?:\1.*\r?\n|[ \t]*\r?\n)*|[{;][ \t]*return;[^\n}]*/;
/** A `try` whose `catch` does nothing, or only logs. */
const SWALLOWED =
  /\btry\s*\{(?:(?!\b(?:try|catch|finally)\b)[^])*\}\s*catch\s*(?:\([^()]*\)\s*)?\{\s*(?:console\.\w+\(.*\);?\s*)?\}/;

const javascript: TestLanguage = {
  extension: /\.[cm]?[jt]sx?$/,
  disarmed: any(AFTER_RETURN, SWALLOWED),
  files:
    /(?:[._-](?:test|spec|cy)|(?:^|\/)(?:(?:__tests__|tests?|specs?|e2e)\/.*|tests?(?:[-_.][^/]*)?))\.[cm]?[jt]sx?$/,
  // An apostrophe after a letter is text in JSX.
  hidden: any(SLASH_COMMENT, DOUBLE_QUOTED, /\B'(?:[^'\\\n]|\\[^])*'/, /`(?:[^`\\]|\\[^])*`/, REGEX_LITERAL),
  test: /(?:^|[^\w$.])(?:[xf]?it|x?test|specify|(?:s?t|Deno|QUnit)\.test)(?:\.(?:only|skip|todo|concurrent|serial|fail\w*|fixme|each|for|(?:skip|run)If))*\s*[(`](?!\s*\))/g,
  assertion:
    /(?:^|[^\w$.])(?:expect\w*(?:\.(?:soft|poll))?|assert[\w.]*)(?=\s*[(<])|\bs{0,2}t\.(?:assert\.\w+|is|not\w*|ok|true|false|truthy|falsy|\w*[eE]quals?|same|throws\w*|regex|match|like|snapshot)\s*\(|\.should\b/g,
  skipAhead:
    /(?:^|[^\w$.])(?:(?:it|test|describe|context|suite)(?:\.\w+)*\.(?:skip(?:If)?|runIf|fixme|fails|failing)\b|x(?:it|test|describe|context)\s*[(.])/g,
  skipInside:
    /\b(?:this|t|ctx|context)\.skip\s*\(|\b(?:it|test|describe)\(\s*["'`].{0,200}?["'`],\s*\{[^{}]{0,80}\b(?:skip|todo)\s*:(?!\s*false)/g,
  only: /(?:^|[^\w$.])(?:(?:it|test|describe|context|suite)(?:\.\w+)*\.only\b|f(?:it|describe)\s*\(\s*["'`])/g,
  table: /\.(?:each|for)\s*[(`<]/g,
};

const python: TestLanguage = {
  extension: /\.py$/,
  disarmed: any(
    AFTER_RETURN,
    /^(?<indent>[ \t]*)try:\s*\n(?:\k<indent>[ \t].*\r?\n|[ \t]*\r?\n)+\k<indent>except(?: \(?(?:Assertion|Base)?(?:Error|Exception)\b.*)?:\s*pass\b/,
  ),
  skipFile: /^__test__ = False/gm,
  files: /(?:(?:^|\/)(?:tests?(?:_[^/]*)?|tests?\/.*)|_tests?)\.py$/,
  hidden: any(HASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED),
  test: /\bdef\s+(test\w*)/g,
  assertion: /\bassert\w*|\bpytest\.(?:raises|warns|fail)\b|\bself\.fail\w*/g,
  skipAhead: /\bmark\.(?:skip(?:if)?|xfail)\b|@(?:unittest\.)?(?:skip(?:If|Unless)?|expectedFailure)\b/g,
  skipInside: /\bpytest\.(?:skip|xfail|importorskip)\s*\(|\.skipTest\s*\(|\braise\s+(?:unittest\.)?SkipTest\b/g,
  table: /\b(?:parametrize|parameterized|subTest)\b/g,
};

const go: TestLanguage = {
  extension: /\.go$/,
  disarmed: any(AFTER_RETURN),
  skipFile: /^\/\/(?:go:build| \+build) .*(?:\r?\n\/\/ \+build .*)*/gm,
  files: /_test\.go$/,
  hidden: any(SLASH_COMMENT, DOUBLE_QUOTED, CHARACTER, /`[^`]*`/),
  test: /\bfunc\s+(?:\([^()]*\)\s*)?((?:Test(?!Main\b)|Fuzz|Example)\w*)\s*\(/g,
  assertion: /\b(?:t|tb|tt)\.(?:Error|Fatal|Fail)\w*\(|\b(?:assert|require|Expect)[\w.]*\(/g,
  skipAhead: /\b[XP](?:It|Describe|Context)\(/g,
  skipInside: /\b(?:t|tb|tt|T\(\))\.Skip(?:f|Now)?\(/g,
  only: /\bF(?:It|Describe|Context)\(/g,
  table: /\bt\.Run\(/g,
};

const rust: TestLanguage = {
  extension: /\.rs$/,
  disarmed: any(AFTER_RETURN),
  skipFile: /^#!\[cfg\((?!test\))|^#\[cfg\((?!test\)).*\]\s*(?:#\[cfg\(test\)\]\s*)?mod tests?\b/gm,
  files: /\.rs$/,
  hidden: any(SLASH_COMMENT, /\br#+"[^]*?"#+|\br"[^"]*"/, LONG_QUOTED, CHARACTER),
  test: /#\[(?:\w+::)*(?:test|rstest)\b[^]{0,600}?\bfn\s+(\w+)/g,
  assertion: /\b(?:prop_)?assert\w*!|\bassert_\w+\(/g,
  skipAhead:
    /#\[(?:cfg_attr\([^\]]*)?\bignore\b|#\[cfg\((?!test\))(?=.*\]\s*#\[(?:\w+::)*test\b)|#\[(?:\w+::)*test\]\s*#\[cfg\(/g,
  skipInside: /(?!)/g,
  table: /#\[(?:test_)?case\b/g,
  start: (path, code) =>
    /(?:^|[/_])tests?(?:\/|\.rs$)/.test(path)
      ? 0
      : code.search(/#\[(?:cfg\(.*\btest\b.*\)\]\s*mod \w+\s*\{|(?:\w+::)*test\b)|$/),
};

const java: TestLanguage = {
  extension: /\.(?:java|kt)$/,
  disarmed: any(AFTER_RETURN, SWALLOWED),
  files: /(?:(?:^|\/)(?:tests?|\w+Test)\/.*|Tests?|IT)\.(?:java|kt)$/,
  hidden: any(SLASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER),
  test: /(?:@(?:Parameterized|Repeated)?Test\b[^]{0,600}?\b(?:void|fun)|\bpublic void(?=\s+test))\s+(\w+|`.*`)/g,
  assertion: /\b(?:assert\w*|verify\w*|fail|andExpect)\s*[({<]|\bassert\s/g,
  skipAhead: /@(?:Disabled\w*|Ignore)\b|@Test\([^()]{0,80}enabled\s*=\s*false/g,
  skipInside: /\bassume(?:True|False|That)\s*\(/g,
  table: /@ParameterizedTest\b/g,
};

const ruby: TestLanguage = {
  extension: /\.rb$/,
  disarmed: any(AFTER_RETURN),
  files: /(?:_(?:spec|test)|(?:^|\/)(?:(?:test|spec)_[^/]*|(?:spec|test)\/.*))\.rb$/,
  hidden: any(
    /(#.*|^=begin[^]*?^=end)/,
    /<<[~-]['"]?(?<end>[A-Z_]+)\b[^]*?^\s*\k<end>$/,
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
    REGEX_LITERAL,
  ),
  test: /\bdef\s+(test_\w*)|(?:^|[^\w.:])(?:[xf]?(?:it|specify|scenario)|test)(?=[ (]\s*(?:["'{]|do\b))/g,
  assertion: /\b(?:expect\s*[({]|(?:assert|refute|must_|wont_)\w*|is_expected|should(?:_not)?\b)/g,
  skipAhead: /(?:^|[^\w.:])x(?:it|specify|scenario|describe|context)\b/g,
  skipInside: /^[ \t]*(?:skip|pending)\b(?!\s*[=.:])|^\s{0,40}(?:it|describe|context) .{0,200}, (?::skip\b|skip:)/gm,
  only: /(?:^|[^\w.:])f(?:it|describe|context)[ (]\s*["']|["'], (?::focus\b|focus: true)/g,
  table: /\.each\b.*\s+it\b/g,
};

const LANGUAGES = [javascript, python, go, rust, java, ruby];

export function testLanguageOf(path: string): TestLanguage | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}

export function languageOf(path: string): TestLanguage | undefined {
  return LANGUAGES.find(({ extension }) => extension.test(path));
}

/** A file in a language that we do not know keeps them. */
export function withoutComments(path: string, text: string): string {
  const hidden = languageOf(path)?.hidden;
  return hidden ? text.replace(hidden, (part, comment?: string) => (comment ? " " : part)) : text;
}

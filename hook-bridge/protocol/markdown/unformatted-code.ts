// Prettier also lays out the code in a fence, if it knows the language. All other code is compared line by line.
const FREE_FORM = /^(?:[cm]?[jt]s|[jt]sx|javascript|typescript|json[c5]?|css|scss|less|graphql|html|vue)$/;
const TOKEN = /:\/\/|\/\/.*|"(?:\\.|[^"\\\n]){0,400}"|'(?:\\.|[^'\\\n]){0,400}'|`[^`]*`|[\w$\u00c0-\uffff]+|=>|\S/g;

export function unformattedCode(language: string, lines: string[]): string {
  const code = lines.join("\n");
  if (FREE_FORM.test(language))
    return withoutIdleBrackets(withoutOptionalSigns((code.match(TOKEN) ?? []).map(plainToken))).join("\n");
  return /^ya?ml$/.test(language) ? code.replaceAll("'", '"').replace(/(\S) +/g, "$1 ") : code;
}

function plainToken(token: string): string {
  if (token.startsWith("`"))
    return token.replace(/\$\{[^{}]*\}/g, (code) => code.replaceAll("'", '"').replace(/\s/g, ""));
  return /^(["']).*\1$/.test(token) ? `"${token.slice(1, -1).replace(/\\(?=["'])/g, "")}"` : token;
}

/** Prettier adds round brackets for the eye. Those of a call, and those that may change what is worked out first, stay. */
function withoutIdleBrackets(tokens: string[]): string[] {
  const idle = new Set<number>();
  const open: { at: number; hasLooseOperator: boolean }[] = [];
  tokens.forEach((token, at) => {
    const innermost = open.at(-1);
    if (token === "(") open.push({ at, hasLooseOperator: false });
    else if (innermost && /^[-+|?]$/.test(token)) innermost.hasLooseOperator = true;
    else if (innermost && token === ")") {
      open.pop();
      const [before = "", after = ""] = [tokens[innermost.at - 1], tokens[at + 1]];
      const isCall = /[\w$)\]]$/.test(before) && !/^(?:return|async|throw|yield)$/.test(before);
      const binds = /^[-/%!]$/.test(before) || (innermost.hasLooseOperator && /[*/%&.]/.test(before + after));
      if (!isCall && !binds) idle.add(innermost.at).add(at);
    }
  });
  return tokens.filter((_, at) => !idle.has(at));
}

/** Semicolons, a last comma, and the quotes of a key. */
function withoutOptionalSigns(tokens: string[]): string[] {
  return `\n${tokens.join("\n")}\n`
    .replace(/\n;(?=\n)/g, "")
    .replace(/\n,(?=(?:\n\/\/.*)*\n[)\]}>]\n)/g, "")
    .replace(/(\n[{,](?:\n\/\/.*)?\n)"([\w$]+)"(?=\n:\n)/g, "$1$2")
    .split("\n");
}

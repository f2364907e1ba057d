// Takes secrets out of text that leaves this computer's own folder: for a note, the store, a report or the model.

const HIDDEN = "***";
const SECRET_NAME = String.raw`(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|private|secret)[_-]?key)`;
/** A variable or a placeholder is no secret. */
const VALUE = String.raw`(?![$<{%*])`;
/** After a blank, a plain word is more likely prose, as in "add the --token flag". */
const NO_WORD = String.raw`(?![a-z-]+[.,;:)]?(?:\s|$))`;

/** Each keeps its first group, and loses the rest. */
const SECRETS = [
  /()-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /(:\/\/)(?!git@|\$)[^\s/?#"'`]{1,2000}(?=@)/g,
  /()\b(?:gh[pousr]_|github_pat_|glpat-|npm_(?![a-z]+_)|hf_(?![a-z]+_)|xox[a-z]-|pypi-Ag|AIza|[sr]k_(?:live|test)_|sk-(?=[\w-]*\d))[\w-]{20,}/g,
  /()\b(?:(?:AKIA|ASIA)[A-Z\d]{16}\b|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)/g,
  new RegExp(String.raw`(\bAuthorization["']?: *["']?\w+ |\bBearer (?=[\w.~+/-]*\d))${VALUE}[\w.~+/=-]{8,}`, "gi"),
  new RegExp(String.raw`(${SECRET_NAME}["']? *[:=] *["'])${VALUE}[^"'\n]+`, "gi"),
  new RegExp(String.raw`(${SECRET_NAME}=|--${SECRET_NAME} ${NO_WORD})${VALUE}[^\s"'\x60&=-][^\s"'\x60&]*`, "gi"),
  new RegExp(String.raw`(${SECRET_NAME}: +)${NO_WORD}${VALUE}[^\s"'\x60]+$`, "gim"),
];

export function redact(text: string): string {
  return SECRETS.reduce((left, secret) => left.replace(secret, `$1${HIDDEN}`), text);
}

import { baseName } from "../../../paths";
import type { Flag } from "../../../schemas/flag";
import type { FlagFacts } from "../facts";
import { isSample, lineWith } from "../text";
import { raise } from "../wording";
import { withoutComments } from "./languages";

const MODULE_MOCK = /\b(?:(?:vi|jest)\.(?:mock|doMock|unstable_mockModule)|mock\.module)\(\s*["'`]([.@~#][^"'`]*)/g;
const MODULE = /["'`]([.@~#][^"'`\n]*\/[^"'`\n]*)["'`]/g;
const KEEPS_THE_REAL_ONE = /\b(?:importActual|requireActual|importOriginal|spy:\s*true)\b/;

/** `cart.test.js` puts a mock in the place of `./cart`. No run shows that, since the real module is never loaded. */
export function mockedSubjects({ files }: FlagFacts): Flag[] {
  return files.flatMap(({ path, before, after }) => {
    if (!/\.(?:test|spec)\.[cm]?[jt]sx?$/.test(path) || isSample(path)) return [];
    const namesakes = (text: string, pattern: RegExp): string[] =>
      [...withoutComments(path, text).matchAll(pattern)]
        .map(([, module = ""]) => module)
        .filter((module) => stemOf(module) === stemOf(path));
    const [mocked] = namesakes(after, MODULE_MOCK);
    if (mocked === undefined || namesakes(before, MODULE_MOCK).length > 0 || KEEPS_THE_REAL_ONE.test(after)) return [];
    // A test of `store/cart` may well mock `api/cart`.
    const folders = new Set(namesakes(after, MODULE).map((module) => module.slice(0, module.lastIndexOf("/"))));
    const line = lineWith(after, "mock");
    return folders.size > 1 ? [] : [raise("subject-mocked", { file: path, line, names: [mocked] })];
  });
}

function stemOf(path: string): string {
  return baseName(path).replace(/(?:\.(?:test|spec))?\.[cm]?[jt]sx?$/, "");
}

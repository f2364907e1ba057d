import type { VNode } from "preact";
import type { Flag } from "../../../hook-bridge/protocol/schemas/flag";
import type { WorkSummary } from "../../../hook-bridge/protocol/schemas/summary";
import { withoutOldNames } from "../../../hook-bridge/protocol/work/renames";
import type { Control } from "../../control";
import { Banner, Button, Visible } from "../../ui/components";
import { flagWords } from "../../ui/flags";
import { pick } from "../../ui/pick";
import { TEXT } from "./strings";

/** A flag with more files than this leads to a list to pick from. */
const FEW_FILES = 5;

interface Props {
  control: Control;
  work: WorkSummary;
  show: (path: string, line?: number) => void;
}

/** Each flag, with a way to every file that it names. */
export function Flags({ control, work, show }: Props): VNode {
  const ways = (flag: Flag): VNode[] => {
    const paths = withoutOldNames(work.files)
      .filter((file) => namesFile(flag, file))
      .map(({ path }) => path);
    const way = (words: VNode | string, go: () => void): VNode => (
      <Button class="pace-quiet" onClick={go}>
        {words}
      </Button>
    );
    if (paths.length > FEW_FILES) {
      const list = { placeholder: TEXT.goToFile, items: paths, label: (path: string) => path };
      return [way(TEXT.goToFile, () => pick(control, list, (path) => show(path)))];
    }
    const only = flag.line ? TEXT.showLine(flag.line) : TEXT.showFile;
    return paths.map((path) => way(paths.length > 1 ? <Visible text={path} /> : only, () => show(path, flag.line)));
  };
  return (
    <div class="pace-flags">
      {work.flags.map((flag) => (
        <Banner tone="warning" text={flagWords(flag)}>
          <span>{ways(flag)}</span>
        </Banner>
      ))}
    </div>
  );
}

/** A file that was moved answers to both its names. */
export function namesFile(
  { file, names }: Flag,
  { path, renamedFrom }: { path: string; renamedFrom?: string },
): boolean {
  return [file, ...names].some((name) => name !== undefined && (name === path || name === renamedFrom));
}

import type { VNode } from "preact";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import { Code } from "../../ui/components";
import { Diff } from "../../ui/diff";
import { Fold } from "../../ui/fold";
import { TEXT } from "./strings";

/** With more files than this, each starts folded. */
const FEW_FILES = 5;

interface Props {
  files: ChangedFile[];
  /** What stands after each file's name. */
  note: (file: ChangedFile) => string;
}

/** Files with their diffs, only to be read. */
export function FoldedDiffs({ files, note }: Props): VNode[] {
  return files.map((file) => {
    const { checkout, path, before, after, omitted } = file;
    const summary = (
      <>
        <Code text={path} />
        <span class="pace-muted">{` ${note(file)}`}</span>
      </>
    );
    return (
      <Fold key={`${checkout} ${path}`} class="pace-folded-diff" open={files.length <= FEW_FILES} summary={summary}>
        {omitted ? <div class="pace-muted">{TEXT.omitted[omitted]}</div> : <Diff before={before} after={after} />}
      </Fold>
    );
  });
}

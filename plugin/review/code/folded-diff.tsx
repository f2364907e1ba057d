import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import { Visible } from "../../ui/components";
import { Diff } from "../../ui/diff";
import { TEXT } from "./strings";

/** With more files than this, each starts folded. */
const FEW_FILES = 5;

interface Props {
  files: ChangedFile[];
  /** What stands after each file's name. */
  note: (file: ChangedFile) => string;
}

/** Files with their diffs, only to be read. */
export function FoldedDiffs({ files, note }: Props): VNode {
  return (
    <>
      {files.map((file) => (
        <FoldedDiff
          key={`${file.checkout} ${file.path}`}
          file={file}
          note={note(file)}
          unfolded={files.length <= FEW_FILES}
        />
      ))}
    </>
  );
}

function FoldedDiff({ file, note, unfolded }: { file: ChangedFile; note: string; unfolded: boolean }): VNode {
  const { path, before, after, omitted } = file;
  const [open, setOpen] = useState(unfolded);
  return (
    <details class="pace-folded-diff" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>
          <Visible text={path} />
        </code>
        <span class="pace-muted">{` ${note}`}</span>
      </summary>
      {open &&
        (omitted ? <div class="pace-muted">{TEXT.omitted[omitted]}</div> : <Diff before={before} after={after} />)}
    </details>
  );
}

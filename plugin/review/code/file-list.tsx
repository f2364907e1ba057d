import type { VNode } from "preact";
import { baseName } from "../../../hook-bridge/protocol/paths";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import { Visible } from "../../ui/components";
import { Counts } from "../../ui/counts";
import type { Group } from "./groups";
import { TEXT } from "./strings";
import type { Viewed } from "./viewed";

interface Props {
  groups: Group[];
  viewed: Viewed;
  seek: (group: Group, file: ChangedFile) => void;
}

/** The files at a glance, beside the code where there is room. The keyboard has its own ways between files. */
export function FileList({ groups, viewed, seek }: Props): VNode {
  return (
    <nav class="pace-file-list">
      {groups.map((group) => (
        <>
          {group.tasks && <div class="pace-file-list-heading">{group.tasks.join(", ") || TEXT.noTask}</div>}
          {group.files.map((file) => (
            <button
              type="button"
              class="pace-quiet"
              tabIndex={-1}
              title={file.path}
              data-viewed={viewed.has(file)}
              onClick={() => seek(group, file)}
            >
              <span class="pace-file-list-name">
                <Visible text={baseName(file.path)} />
                <small>{file.path.split("/").slice(0, -1).join("/")}</small>
              </span>
              <Counts files={[file]} />
            </button>
          ))}
        </>
      ))}
    </nav>
  );
}

import type { VNode } from "preact";
import type { FileChange, InstallPreview } from "../../hook-bridge/protocol/views/setup";
import { Diff } from "../ui/diff";
import { FILE_ACTIONS, PARTS, TEXT } from "./strings";

/** Every file that an install will touch, by part, with the edit to each agent's settings line by line. */
export function Writes({ preview: { changes, settings, keptSkills } }: { preview: InstallPreview }): VNode {
  const edits = settings.filter((edit) => edit.after !== edit.before);
  const fold = (part: FileChange["part"]): VNode => {
    const files = changes.filter((change) => change.part === part);
    const shared = sharedPath(files);
    return (
      <details key={part} class="pace-writes">
        <summary>
          {PARTS[part]}
          <span class="pace-muted">{` · ${TEXT.files(files.length)}`}</span>
          <code>{shared}</code>
        </summary>
        {part === "settings" ? (
          edits.map((edit) => [files.length > 1 && <code>{edit.path}</code>, <Diff {...edit} />])
        ) : (
          <ul>
            {files.map(({ path, action }) => (
              <li>{`${path.slice(shared.length) || path} (${FILE_ACTIONS[action]})`}</li>
            ))}
          </ul>
        )}
      </details>
    );
  };
  return (
    <>
      <h3>{TEXT.writes}</h3>
      {changes.length === 0 && <div class="pace-muted">{TEXT.noWrites}</div>}
      {[...new Set(changes.map(({ part }) => part))].map(fold)}
      {keptSkills.map((path) => (
        <div class="pace-muted">{TEXT.kept(path)}</div>
      ))}
    </>
  );
}

/** The folder that holds them all; for one file, its path. */
function sharedPath(files: FileChange[]): string {
  const steps = files[0]?.path.match(/[^\\/]*[\\/]|[^\\/]+/g) ?? [];
  while (!files.every(({ path }) => path.startsWith(steps.join("")))) steps.pop();
  return steps.join("");
}

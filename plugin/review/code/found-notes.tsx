import type { VNode } from "preact";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import { Button } from "../../ui/components";
import { ask } from "../../ui/prompts";
import type { Review } from "../review";
import { WhileRunning } from "./found-choices";
import { TEXT } from "./strings";

interface Props {
  file: ChangedFile;
  disown?: (during: string) => void;
}

/** Says which command was running when a file's marked lines changed. */
export function FoundNotes({ file, disown }: Props): VNode {
  return (
    <>
      {file.found.map(({ during }) => (
        <div key={during} class="pace-found-note">
          <span>
            <WhileRunning during={during} />
          </span>
          {disown && (
            <Button class="pace-quiet" onClick={() => disown(during)}>
              {TEXT.thisWasMe}
            </Button>
          )}
        </div>
      ))}
    </>
  );
}

export function offerToDisown(review: Review, { checkout, path, renamedFrom }: ChangedFile, during: string): void {
  const { project, change = "" } = review.target;
  ask(review.control, {
    title: `${TEXT.thisWasMe}: ${path}`,
    text: TEXT.disownText,
    action: TEXT.disown,
    submit: () => review.act((host) => host.disown(project, change, { checkout, path, renamedFrom, during })),
    done: () => review.focus(),
  });
}

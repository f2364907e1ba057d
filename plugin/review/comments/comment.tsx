import type { VNode } from "preact";
import type { ReviewComment, SentComment } from "../../../hook-bridge/protocol/schemas/answer";
import { ago } from "../../language";
import { Badge, IconButton, Visible } from "../../ui/components";
import { Diff } from "../../ui/diff";
import { isTargeted, type About, type Draft } from "./draft";
import { TEXT } from "./strings";

interface Props {
  comment: ReviewComment;
  /** It stands away from the lines that it is about, so it brings them along. */
  quoting?: boolean;
}

export function Comment({ comment, quoting }: Props): VNode {
  const { text, code = "", suggestion } = comment;
  const replacement = suggestion === "" ? "" : `${suggestion}\n`;
  return (
    <div class="pace-comment">
      {isTargeted(comment) && (quoting || comment.file === undefined) && <AboutLine about={comment} />}
      {quoting && code !== "" && suggestion === undefined && (
        <pre>
          <Visible text={code} />
        </pre>
      )}
      {text !== "" && <div>{text}</div>}
      {suggestion !== undefined && <Diff before={`${code}\n`} after={replacement} />}
    </div>
  );
}

export function AboutLine({ about: { file, lines, task, quote, before } }: { about: About }): VNode {
  const place = file === undefined ? [task, quote && before && `…${before}`, quote && `“${quote}”`] : [file];
  const numbers = lines && (lines.from === lines.to ? TEXT.line(lines.from) : TEXT.lines(lines.from, lines.to));
  const words = [...place, numbers && `· ${numbers}`, lines?.removed && TEXT.removed];
  return (
    <div class="pace-about">
      <Visible text={words.filter(Boolean).join(" ")} />
    </div>
  );
}

export function UnsentComment({ draft, ...props }: Props & { draft: Draft }): VNode {
  return (
    <div class="pace-comment-row">
      <Comment {...props} />
      {props.comment.file !== undefined && <Badge text={TEXT.unsent} />}
      <IconButton icon="pencil" label={TEXT.edit} onClick={() => draft.edit(props.comment)} />
      <IconButton icon="trash-2" label={TEXT.delete} onClick={() => draft.remove(props.comment)} />
    </div>
  );
}

/** A comment that was sent back with the work, and the agent's reply. */
export function Exchange({ comment, quoting }: Props & { comment: SentComment }): VNode {
  const { reply } = comment;
  return (
    <>
      <div class="pace-comment-row">
        <Comment comment={comment} quoting={quoting} />
        {!reply && !comment.inSession && <Badge text={TEXT.noReply} />}
      </div>
      {reply && (
        <div class="pace-reply">
          <div class="pace-about">{TEXT.replied(ago(reply.at))}</div>
          <Visible text={reply.text} />
        </div>
      )}
    </>
  );
}

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { baseName } from "../../../hook-bridge/protocol/paths";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import { FILE_STATUS_NAMES, WORDS } from "../../strings";
import { Badge, Button, Code, IconButton, Visible } from "../../ui/components";
import { Counts } from "../../ui/counts";
import { FileLines, type LinesProps } from "./file-lines";
import { FoundNotes } from "./found-notes";
import { goTo } from "./keys";
import { TEXT } from "./strings";
import { Threads } from "./threads";
import { useNearness } from "./use-nearness";

/** A larger diff is seldom written by hand, and waits for a click. */
const LARGE_LINES = 1500;

/** A place that the reader has asked for. Each request is a new object. */
export interface Sought {
  line?: number;
}

interface CardProps extends Omit<LinesProps, "soughtLine"> {
  /** It is drawn at once, and not as it comes near. */
  first: boolean;
  sought?: Sought;
  flagged: boolean;
  viewed: boolean;
  setViewed: (viewed: boolean) => void;
  undo?: () => unknown;
  disown?: (during: string) => void;
}

/** Hundreds of these stand in one review, so each is drawn again only for news of its own. */
export function FileCard(props: CardProps): VNode {
  const { file, threads, takesComments, sideBySide, hideWhiteSpace, prism, about, sought, flagged, viewed, undo } =
    props;
  const news = [file, takesComments, sideBySide, hideWhiteSpace, prism, sought, flagged, viewed, undo === undefined];
  const typing = threads.some(({ kind }) => kind === "typing") && {};
  return useMemo(() => <Card {...props} />, [...news, JSON.stringify([about, threads]), typing]);
}

function Card({ first, sought, flagged, viewed, setViewed, undo, disown, ...lines }: CardProps): VNode {
  const { file, about, threads, draft } = lines;
  const checkout = about.checkout && baseName(about.checkout);
  const card = useRef<HTMLElement>(null);
  const near = useNearness(card);
  const [visited, setVisited] = useState(false);
  const [unfolded, setUnfolded] = useState<{ open: boolean; viewed: boolean; sought?: Sought }>();
  const [largeWanted, wantLarge] = useState(false);
  const chosen = unfolded?.viewed === viewed && unfolded.sought === sought ? unfolded.open : undefined;
  const open = threads.some(({ kind }) => kind === "typing") || (chosen ?? (!viewed || sought?.line !== undefined));
  useLayoutEffect(() => {
    if (!sought) return;
    const line = card.current?.querySelector<HTMLElement>(`[data-line="${sought.line}"] button`);
    goTo(line ?? card.current, line ? "center" : "start");
  }, [sought]);
  const keepInSight = (): void => {
    if (open) card.current?.querySelector(".pace-file-top")?.scrollIntoView({ block: "nearest" });
  };

  const size = file.added + file.removed;
  const needed = threads.length > 0 || sought?.line !== undefined;
  const isDrawn = first || near || visited || needed || sought !== undefined;
  const header = (): VNode => (
    <>
      <IconButton
        icon={open ? "chevron-down" : "chevron-right"}
        label={file.path}
        aria-expanded={open}
        onClick={() => [keepInSight(), setUnfolded({ open: !open, viewed, sought })]}
      />
      <FileName file={file} checkout={checkout} />
      {flagged && <Badge tone="warning" text={WORDS.flagged} />}
      {!open && threads.length > 0 && <Badge text={TEXT.comments(threads.length)} />}
      <Counts files={[file]} />
      <label class="pace-viewed">
        <input type="checkbox" checked={viewed} onChange={() => [keepInSight(), setViewed(!viewed)]} />
        {TEXT.viewed}
      </label>
      {lines.takesComments && (
        <IconButton icon="message-square-plus" label={WORDS.commentOn(file.path)} onClick={() => draft.begin(about)} />
      )}
      {undo && <IconButton icon="undo-2" label={TEXT.undoFile(file.path)} onClick={undo} />}
    </>
  );
  const content = (): VNode => {
    if (size === 0) {
      return (
        <>
          <Threads threads={threads} draft={draft} quoting />
          <div class="pace-file-note">{file.omitted ? TEXT.omitted[file.omitted] : TEXT.noLines}</div>
        </>
      );
    }
    if (size > LARGE_LINES && !largeWanted && !needed) {
      return (
        <div class="pace-file-note">
          <Button onClick={() => wantLarge(true)}>{TEXT.showLarge(size)}</Button>
        </div>
      );
    }
    if (isDrawn) return <FileLines {...lines} soughtLine={sought?.line} />;
    return <div class="pace-undrawn" style={{ "--pace-lines": size }} />;
  };

  return (
    <section
      class="pace-file"
      ref={card}
      data-stop="file"
      data-path={file.path}
      tabIndex={-1}
      onFocusIn={() => setVisited(true)}
    >
      <div class="pace-file-top" />
      <div class="pace-file-header">{isDrawn ? header() : <FileName file={file} checkout={checkout} />}</div>
      {open && (
        <div class="pace-file-body" tabIndex={-1} data-stop={isDrawn ? undefined : "hunk"}>
          <FoundNotes file={file} disown={disown} />
          {content()}
        </div>
      )}
    </section>
  );
}

function FileName({ file, checkout }: { file: ChangedFile; checkout?: string }): VNode {
  const { path, status, renamedFrom, modeBefore, modeAfter } = file;
  const mode = modeBefore && modeAfter && modeBefore !== modeAfter && TEXT.mode(modeBefore, modeAfter);
  return (
    <span class="pace-file-name">
      <Code text={path} />
      {!renamedFrom && status !== "modified" && (
        <Badge tone={status === "added" ? "success" : "error"} text={FILE_STATUS_NAMES[status]} />
      )}
      <span class="pace-muted">
        <Visible text={[renamedFrom && TEXT.renamedFrom(renamedFrom), mode, checkout].filter(Boolean).join(" · ")} />
      </span>
    </span>
  );
}

// A project's fold in the sidebar: its findings, its notes and its brief.
import { Component } from "obsidian";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { noteTitle, type Note, type Promotion } from "../../hook-bridge/protocol/notes/note";
import { noteKindOf } from "../../hook-bridge/protocol/notes/note-path";
import { isGated, type FindingView, type ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control, ProjectProps } from "../control";
import { errorWords } from "../error-words";
import { newRequest, requestFromThought } from "../starting/new-request";
import { TEXT as STARTING_TEXT } from "../starting/strings";
import { Badge, Banner, Button, Icon, IconButton } from "../ui/components";
import { Fold } from "../ui/fold";
import { useRead } from "../ui/hooks";
import { makeRule } from "../ui/rules";
import { RULES_TEXT } from "../ui/rules-strings";
import { followVault } from "../vault-changes";
import { correctionPromotion, findingPromotion, newNote, previewBrief, promotable, promote } from "./note-actions";
import { openWhenSeen } from "./open-note";
import { NEW_NOTE, NOTE_STATUS_NAMES, TEXT } from "./strings";

const FIRST_ROWS = 10;
const MORE_ROWS = 100;
const SETTLE_MS = 500;

export function NotesPanel(props: ProjectProps): VNode {
  const { control, project } = props;
  const summary = (
    <>
      <Icon name="chevron-right" />
      <span>{TEXT.panel}</span>
      {project.findings.length > 0 && <Badge text={TEXT.open(project.findings.length)} />}
    </>
  );
  return (
    <Fold class="pace-notes-panel" summary={summary}>
      <Findings {...props} />
      <Notes {...props} />
      {isGated(project) && (
        <Button class="pace-notes-panel-brief" onClick={() => previewBrief(control, project.name)}>
          {TEXT.briefButton}
        </Button>
      )}
    </Fold>
  );
}

function Findings({ control, project }: ProjectProps): VNode {
  const { name, vaultFolder, findings, adopted, corrections } = project;
  const free = new Set(promotable(project).map(({ line }) => line));
  const row = (promotion: Promotion, facts: string, overdueBy?: number, action?: VNode): VNode => {
    const { kind, title, gist, line } = promotion;
    const request = (): Promise<void> => newRequest(control, project, `${title}\n\n${gist}`.trim());
    const open = (): Promise<void> => openWhenSeen(control, `${vaultFolder}/findings.md`, line);
    const badge = overdueBy ? <Badge tone="warning" text={TEXT.overdue(overdueBy)} /> : undefined;
    return (
      <Row {...{ title, facts, badge }} open={vaultFolder === undefined ? undefined : open}>
        {kind === "finding" && isGated(project) && (
          <IconButton icon="send" label={STARTING_TEXT.requestOn(title)} onClick={request} />
        )}
        {action}
        {free.has(line) && (
          <IconButton icon="book-up" label={TEXT.promoteOne(title)} onClick={() => promote(control, name, promotion)} />
        )}
      </Row>
    );
  };
  const findingRow = (finding: FindingView): VNode =>
    row(findingPromotion(finding), finding.conclusion, finding.overdueBy);
  const correctionRow = (correction: ProjectView["corrections"][number]): VNode => {
    const onClick = (): void => makeRule(control, name, correction);
    const button = <IconButton icon="shield" label={RULES_TEXT.fromThis(correction.title)} onClick={onClick} />;
    return row(correctionPromotion(correction), "", undefined, project.root === undefined ? undefined : button);
  };
  return (
    <>
      {findings.length > 0 && <List heading={TEXT.findings} rows={findings.map(findingRow)} />}
      {adopted.length > 0 && <List heading={TEXT.adopted} rows={adopted.map(findingRow)} />}
      {corrections.length > 0 && <List heading={TEXT.corrections} rows={corrections.map(correctionRow)} />}
    </>
  );
}

function Notes({ control, project }: ProjectProps): VNode {
  const { name } = project;
  const edited = useNotesEdited(control);
  const { value: all, failure } = useRead(async () => (await control.host()).relatedNotes(name), [edited]);
  const notes = all?.filter(({ projects }) => projects.length > 0);
  const unassigned = all?.filter(({ projects }) => projects.length === 0) ?? [];
  const row = (note: Note): VNode => {
    const { path, summary, status, faults, sentence } = note;
    const facts = [status === "discussing" && NOTE_STATUS_NAMES[status], summary].filter(Boolean).join(" · ");
    return (
      <Row title={noteTitle(note)} facts={facts} open={() => openWhenSeen(control, path)}>
        {faults[0] && (
          <Icon name="triangle-alert" tone="warning" label={errorWords({ message: faults[0], sentence })} />
        )}
        {noteKindOf(path) === "thought" && isGated(project) && (
          <IconButton
            icon="send"
            label={STARTING_TEXT.requestOn(noteTitle(note))}
            onClick={() => requestFromThought(control, project, path)}
          />
        )}
      </Row>
    );
  };
  return (
    <>
      <List heading={TEXT.notes} rows={notes?.map(row) ?? []}>
        <IconButton icon="lightbulb" label={NEW_NOTE.thought} onClick={() => newNote(control, "thought", name)} />
        <IconButton icon="book-plus" label={NEW_NOTE.knowledge} onClick={() => newNote(control, "knowledge", name)} />
      </List>
      {failure !== undefined && <Banner tone="error" text={failure} />}
      {notes?.length === 0 && <div class="pace-line">{TEXT.noNotes(name)}</div>}
      {unassigned.length > 0 && <List heading={TEXT.unassigned} rows={unassigned.map(row)} />}
      {unassigned.length > 0 && <div class="pace-line">{TEXT.unassignedHint(name)}</div>}
    </>
  );
}

/** Differs soon after a note is edited. */
function useNotesEdited({ app }: Control): number {
  const [edits, setEdits] = useState(0);
  useLayoutEffect(() => {
    const owner = new Component();
    let timer = 0;
    owner.load();
    owner.register(() => window.clearTimeout(timer));
    followVault(owner, app.vault, (path) => {
      if (!noteKindOf(path)) return;
      window.clearTimeout(timer);
      timer = window.setTimeout(() => setEdits((count) => count + 1), SETTLE_MS);
    });
    return () => owner.unload();
  }, []);
  return edits;
}

/** The children stand beside the heading. */
function List({ heading, rows, children }: { heading: string; rows: VNode[]; children?: ComponentChildren }): VNode {
  const [most, setMost] = useState(FIRST_ROWS);
  return (
    <>
      <div class="pace-notes-panel-heading">
        <h3>{heading}</h3>
        {children}
      </div>
      {rows.slice(0, most)}
      {rows.length > most && (
        <Button class="pace-row pace-notes-panel-more" onClick={() => setMost(most + MORE_ROWS)}>
          {TEXT.more(rows.length - most)}
        </Button>
      )}
    </>
  );
}

interface RowProps {
  title: string;
  facts: string;
  badge?: VNode;
  /** Without it, the row is text: a file in a repository cannot be opened here. */
  open?: () => unknown;
  children: ComponentChildren;
}

function Row({ title, facts, badge, open, children }: RowProps): VNode {
  const words = (
    <>
      <span class="pace-title">{title}</span>
      {facts && <span class="pace-title pace-notes-panel-facts">{facts}</span>}
      {badge}
    </>
  );
  return (
    <div class="pace-notes-panel-row">
      {open ? (
        <Button class="pace-row" onClick={open}>
          {words}
        </Button>
      ) : (
        <div class="pace-line">{words}</div>
      )}
      {children}
    </div>
  );
}

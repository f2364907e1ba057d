import { StateEffect, type Extension } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType, type DecorationSet, type ViewUpdate } from "@codemirror/view";
import { editorInfoField } from "obsidian";
import type { Control } from "../control";
import { artifactAt, drawMark, lookOf, marksIn, type Artifact, type Mark } from "./marks";

/** A long file is not read again at every key, and a line is not flagged while it is being typed. */
const PAUSE_MS = 300;
const reread = StateEffect.define<null>();

/** Shows an artifact's marks at the ends of their lines, in Live Preview and in Source mode. It never edits the text. */
export function artifactMarks(control: Control): Extension {
  // A table cell is edited in an editor inside the note's, which names the same file but holds only the cell's text.
  const artifactIn = ({ state, dom }: EditorView): Artifact | undefined =>
    dom.parentElement?.closest(".cm-editor")
      ? undefined
      : artifactAt(control, state.field(editorInfoField, false)?.file?.path);

  const decorate = (view: EditorView): DecorationSet => {
    const artifact = artifactIn(view);
    const { doc } = view.state;
    const ranges = (artifact ? marksIn(artifact, doc.toString()) : []).flatMap((mark) => {
      const { from, to } = doc.line(Math.min(mark.line, doc.lines));
      return [
        Decoration.line({ class: `pace-line-${mark.kind}` }).range(from),
        Decoration.widget({ widget: new MarkWidget(control, mark), side: 1 }).range(to),
      ];
    });
    return Decoration.set(ranges, true);
  };

  const marks = ViewPlugin.define(
    (view) => {
      let shown = artifactIn(view);
      let timer = 0;
      const rereadIn = (delay: number): void => {
        window.clearTimeout(timer);
        timer = window.setTimeout(() => view.dispatch({ effects: reread.of(null) }), delay);
      };
      const unsubscribe = control.projects.subscribe(() => {
        if (artifactIn(view)?.project !== shown?.project) rereadIn(0);
      });
      return {
        decorations: decorate(view),
        update({ changes, docChanged, transactions }: ViewUpdate): void {
          const now = artifactIn(view);
          const moved = now?.name !== shown?.name || now?.project.name !== shown?.project.name;
          if (moved || transactions.some(({ effects }) => effects.some((effect) => effect.is(reread)))) {
            shown = now;
            this.decorations = decorate(view);
          } else if (docChanged && now) {
            this.decorations = this.decorations.map(changes);
            rereadIn(PAUSE_MS);
          }
        },
        destroy(): void {
          window.clearTimeout(timer);
          unsubscribe();
        },
      };
    },
    { decorations: ({ decorations }) => decorations },
  );
  return [marks, EditorView.contentAttributes.of((view) => (artifactIn(view) ? { class: "pace-boxes" } : null))];
}

class MarkWidget extends WidgetType {
  private readonly look: string;

  constructor(
    private readonly control: Control,
    private readonly mark: Mark,
  ) {
    super();
    this.look = lookOf(mark);
  }

  eq(other: MarkWidget): boolean {
    return other.look === this.look;
  }

  toDOM(): HTMLElement {
    return drawMark(this.control, this.mark);
  }
}

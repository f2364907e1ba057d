/** What a revision would take back of the edits that the person made to a plan. */
export interface UndoneEdits {
  /** Lines that were typed by hand, and are not in the revision. */
  dropped: string[];
  /** Lines that were deleted by hand, and are in it. */
  restored: string[];
  /** Lines that were moved by hand, and stand elsewhere in it. */
  moved: string[];
}

export const NOTHING_UNDONE: UndoneEdits = { dropped: [], restored: [], moved: [] };

export function undoneLines({ dropped, restored, moved }: UndoneEdits): string[] {
  return [...dropped, ...restored, ...moved];
}

/** What a revision would take back of the edits that the person made to a plan. */
export interface UndoneEdits {
  /** Lines that were typed by hand, and are not in the revision. */
  dropped: string[];
  /** Lines that were deleted by hand, and are in it. */
  restored: string[];
}

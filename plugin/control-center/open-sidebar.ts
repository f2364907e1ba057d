import type { Control } from "../control";

export const SIDEBAR_VIEW = "pace-control-center";
export const SIDEBAR_ICON = "shield-check";

export function openSidebar({ app }: Control): Promise<unknown> {
  return app.workspace.ensureSideLeaf(SIDEBAR_VIEW, "right", { active: true, reveal: true });
}

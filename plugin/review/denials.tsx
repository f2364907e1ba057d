import type { VNode } from "preact";
import type { PaceEvent } from "../../hook-bridge/protocol/schemas/events";
import type { ProjectView } from "../../hook-bridge/protocol/views/project";
import { ago, translated } from "../language";
import { TEXT } from "./strings";

/** The log holds what the agent was told, which is English. Another language says what happened, and folds that away. */
const WHAT_HAPPENED = translated<Partial<Record<PaceEvent["kind"], string>>>(
  {},
  {
    denial: "门禁拒绝了这次写入。",
    block: "工作尚未完成，门禁没有让代理结束这一轮。",
    release: "工作尚未完成，但多次拦下之后，门禁让代理结束了这一轮。",
    stray: "门禁未放行期间，有程序改动了这些文件。",
    error: "门禁出错。",
  },
);
const ORIGINAL = translated<string>("The log's own words", "日志原文");

export function Denials({ project: { events }, id }: { project: ProjectView; id: string }): VNode | null {
  const own = events.filter(({ change, kind }) => change === id && kind !== "approval" && kind !== "answer");
  if (own.length === 0) return null;
  return (
    <details class="pace-denials">
      <summary>{TEXT.denials(own.length)}</summary>
      {own.map(({ at, kind, message, files = [] }) => (
        <div>
          <div class="pace-muted">{[ago(at), ...files].join(" · ")}</div>
          <div>{WHAT_HAPPENED[kind] ?? message}</div>
          {kind in WHAT_HAPPENED && (
            <details class="pace-muted">
              <summary>{ORIGINAL}</summary>
              {message}
            </details>
          )}
        </div>
      ))}
    </details>
  );
}

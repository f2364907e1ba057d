import { Platform, type WorkspaceLeaf } from "obsidian";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import * as z from "zod/mini";
import type { DeviceRequest } from "../../hook-bridge/protocol/devices/notes";
import { DEVICE_VIEW, type Control } from "../control";
import { SIDEBAR_ICON } from "../control-center/open-sidebar";
import { WORDS } from "../strings";
import { useNews } from "../ui/hooks";
import { PaceView } from "../ui/view";
import { subjectKey } from "./outbox";
import { Home } from "./screens/home";
import { RequestScreen } from "./screens/request";
import type { Screen } from "./screens/screen";
import { TEXT } from "./strings";

const targetSchema = z.object({ project: z.string(), change: z.string(), computer: z.optional(z.string()) });
type Target = z.infer<typeof targetSchema>;

export class DeviceView extends PaceView {
  private visits = 0;

  constructor(leaf: WorkspaceLeaf, control: Control) {
    super(leaf, control, "pace-device");
  }

  getViewType(): string {
    return DEVICE_VIEW;
  }

  getDisplayText(): string {
    return Platform.isMobile ? WORDS.title : TEXT.otherComputers;
  }

  getIcon(): string {
    return SIDEBAR_ICON;
  }

  onload(): void {
    this.go();
  }

  setState(state: unknown): Promise<void> {
    return Promise.resolve(this.go(targetSchema.safeParse(state).data));
  }

  private go(target?: Target): void {
    this.draw(<Visit key={++this.visits} control={this.control} go={(next) => this.go(next)} target={target} />);
  }
}

/** The first screen, until the request for `target` is here. That stays as it is while it is read, whatever sync brings. */
function Visit({ target, ...screen }: Screen & { target?: Target }): VNode {
  const { device } = screen.control;
  const shown = useRef<DeviceRequest | undefined>(undefined);
  useNews(device);
  shown.current ??=
    target &&
    device.requests().find((request) => subjectKey(request) === subjectKey({ computer: request.computer, ...target }));
  return shown.current ? <RequestScreen {...screen} request={shown.current} /> : <Home {...screen} />;
}

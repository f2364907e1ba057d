import { FileSystemAdapter, Platform, Plugin } from "obsidian";
import { Control } from "./control";
import { addControlCenter } from "./control-center/control-center";
import { addDashboards } from "./dashboards/dashboards";
import { addDevice } from "./device/add-device";
import { addComputer } from "./device/computer/computer";
import { phoneHost } from "./device/phone/vault-host";
import { ThisDevice } from "./device/this-device";
import { addEditorMarks } from "./editor/editor";
import type { Host } from "./host";
import { addNotes } from "./notes/notes";
import { addReview } from "./review/add-review";
import { addSetup } from "./setup/setup";
import { addStarting } from "./starting/starting";
import { WORDS } from "./strings";

export default class PaceControl extends Plugin {
  onload(): void {
    const device = this.addChild(new ThisDevice(this.app));
    const control = this.addChild(
      new Control(this.app, device, () => this.connect(), phoneHost(this.app.vault, device)),
    );
    addEditorMarks(this, control);
    addDashboards(this, control);
    addNotes(this, control);
    addDevice(this, control);
    if (Platform.isMobile) return;
    addControlCenter(this, control);
    addComputer(this, control);
    addReview(this, control);
    addStarting(this, control);
    addSetup(this, control);
  }

  /** Nothing that needs Node is evaluated before this, which keeps Obsidian's start quick. */
  async connect(): Promise<Host> {
    const { adapter } = this.app.vault;
    if (!(adapter instanceof FileSystemAdapter)) throw new Error("PACE Control needs a vault on this computer's disk.");
    // Obsidian updates itself but not the Electron that it runs in, whose Node may be years old.
    if (!("getBuiltinModule" in process)) throw new Error(WORDS.oldInstaller);
    const { createHost } = await import("./host");
    return createHost(adapter.getBasePath());
  }
}

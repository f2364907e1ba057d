import type { Environment } from "../protocol/environment";
import { refusal } from "../protocol/refusal";
import { BRIDGE_DOES_NOT_RUN, INSTALL_PROBLEMS } from "../protocol/refusals/setup";
import type { InstallPreview, InstallRequest } from "../protocol/views/setup";
import { bytecodeSteps } from "./bridge-files";
import { layoutOf, layoutsOf } from "./layout";
import { planInstall, settingsChange } from "./plan-install";
import { gateFault } from "./probe";
import { readSettingsFile } from "./settings-file";
import { allOrNothing, takeSteps, type Step } from "./steps";

/** What `install` would do. It writes nothing and runs nothing. */
export function previewInstall(env: Environment, request: InstallRequest, alongside: Step[] = []): InstallPreview {
  return planInstall(env, request, alongside).preview;
}

/** Installs, updates or repairs, and takes the steps `alongside`. It rejects with a Refusal, and then everything is as it was. */
export async function install(
  env: Environment,
  request: InstallRequest,
  alongside: Step[] = [],
): Promise<InstallPreview> {
  const layout = layoutOf(env);
  const { preview, files, pruning } = planInstall(env, request, alongside);
  const { node, obstacles } = preview;
  if (!node || obstacles.length > 0) throw refusal(INSTALL_PROBLEMS, { problems: obstacles });

  await allOrNothing(async (take) => {
    take([...files, ...bytecodeSteps(layout, request.bundle)]);
    const fault = await gateFault(node.path, [layout.entry, "gate"], env);
    if (fault) {
      take(bytecodeSteps(layout, request.bundle));
      throw refusal(BRIDGE_DOES_NOT_RUN, { node: node.path, why: fault });
    }
    for (const own of layoutsOf(env, request.agents)) {
      // Read again: the agent may have written to it during the probe.
      const file = readSettingsFile(own);
      if (file.problem) throw refusal(INSTALL_PROBLEMS, { problems: [file.problem] });
      take(settingsChange(own, file, request).steps);
    }
  });
  takeSteps(pruning);
  return preview;
}

import bundle from "embedded:bridge";
import { findNode } from "../../hook-bridge/install/find-node";
import { probeHealth } from "../../hook-bridge/install/health";
import { install, previewInstall } from "../../hook-bridge/install/install";
import { uninstall } from "../../hook-bridge/install/uninstall";
import type { FoundNode, Health, InstallPreview, InstallRequest, Removal } from "../../hook-bridge/protocol/setup";
import type { Places } from "../../hook-bridge/store/places";
import { typedPath } from "./projects";

type Choices = Pick<InstallRequest, "node" | "force" | "migrate">;

type Installer = {
  findNode(typed?: string): Promise<FoundNode | undefined>;
  previewInstall(choices: Choices): InstallPreview;
  install(choices: Choices): Promise<InstallPreview>;
  uninstall(): Promise<Removal>;
  probeHealth(): Promise<Health>;
};

export function installer(places: Places): Installer {
  const { vault } = places;
  return {
    findNode: (typed) => findNode(process.env, typed ? typedPath(places, typed) : undefined),
    previewInstall: (choices) => previewInstall(process.env, { ...choices, bundle, vault }),
    install: (choices) => install(process.env, { ...choices, bundle, vault }),
    uninstall: () => uninstall(process.env),
    probeHealth: () => probeHealth(process.env, bundle, vault),
  };
}

// Nothing tells us that a plan was deleted and its ID typed again, so it is taken for another if no part of it is left.
import { digestOf } from "../words";

export interface PlanWords {
  title: string;
  tasks: { title: string }[];
  detail: string;
}

/** A digest of its title, and of each task and paragraph. */
export function partsOf({ title, tasks, detail }: PlanWords): string[] {
  return [title, ...tasks.map((task) => task.title), ...detail.split("\n\n")].filter(Boolean).map(digestOf);
}

export function isAnotherPlan(plan: PlanWords, earlierParts: string[]): boolean {
  return !partsOf(plan).some((part) => earlierParts.includes(part));
}

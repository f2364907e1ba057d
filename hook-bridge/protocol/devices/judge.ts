// Whether a device's answer counts.
import type { AnswerResult, DeviceAnswer, DeviceRequest } from "./notes";
import { requestHash, isSigned } from "./signing";

export type AnswerJudgement<Device> =
  | { result: "received"; device: Device; request: DeviceRequest }
  | { result: Exclude<AnswerResult, "received" | "failed">; device?: Device };

/** `devices` and `open` are the computer's own, never what the vault says. */
export async function judgeAnswer<Device extends { id: string; publicKey: string }>(
  answer: DeviceAnswer,
  devices: Device[],
  open: { request: DeviceRequest; supersedes: string[] }[],
): Promise<AnswerJudgement<Device>> {
  const signed = await judgeSignature(answer, devices);
  if (signed.result !== "signed") return signed;
  const { device } = signed;

  const request = open.find((each) => each.request.id === answer.request)?.request;
  if (!request) {
    return {
      result: open.some(({ supersedes }) => supersedes.includes(answer.request)) ? "changed" : "settled",
      device,
    };
  }
  const { computer, project, change } = request;
  if (computer !== answer.computer || project !== answer.project || change !== answer.change) {
    return { result: "misdirected", device };
  }
  if ((await requestHash(request)) !== answer.shown) return { result: "request-altered", device };
  if (!request.verdicts.some((verdict) => verdict === answer.verdict)) return { result: "misdirected", device };
  return { result: "received", device, request };
}

export async function judgeSignature<Device extends { id: string; publicKey: string }>(
  answer: DeviceAnswer,
  devices: Device[],
): Promise<{ result: "signed"; device: Device } | { result: "unsigned" | "unpaired" | "altered"; device?: undefined }> {
  if (!answer.signature) return { result: "unsigned" };
  const device = devices.find(({ id }) => id === answer.device);
  if (!device) return { result: "unpaired" };
  const isIntact = await isSigned(answer, answer.signature, device.publicKey);
  return isIntact ? { result: "signed", device } : { result: "altered" };
}

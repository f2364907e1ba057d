// What a session asks of the person, as far as it may leave the computer.
import type { VNode } from "preact";
import type { DeviceRequest } from "../../../hook-bridge/protocol/devices/notes";
import type { Reply } from "../../../hook-bridge/protocol/schemas/ask";
import type { Control } from "../../control";
import { AskForm } from "../../ui/ask-form";
import { Banner } from "../../ui/components";
import { TEXT } from "../strings";

export function Asking({ control, request, open }: { control: Control; request: DeviceRequest; open: boolean }): VNode {
  const { ask, reason, computerName } = request;
  if (!ask) {
    const text = reason === "question" ? TEXT.questionElsewhere(computerName) : TEXT.atComputer(computerName);
    return <Banner tone="info" text={text} />;
  }
  const send = async (reply: Reply): Promise<void> => {
    if (reply.kind === "answers") await control.device.answer(request, { verdict: "answer", answers: reply.answers });
  };
  return <AskForm ask={{ ...ask, kind: "choices", answerable: true }} send={open ? send : undefined} />;
}

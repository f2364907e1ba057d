// The foot of a request: what became of its answer, or the answers that fit.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { DeviceRequest } from "../../../hook-bridge/protocol/devices/notes";
import { isAboutSession } from "../../../hook-bridge/protocol/views/needs";
import { Banner, Button } from "../../ui/components";
import { deliveryOf } from "../delivery";
import { subjectKey } from "../outbox";
import { TEXT, VERDICTS } from "../strings";
import { addComment, confirm, unblock } from "./answering";
import type { Screen } from "./screen";

interface Props extends Screen {
  request: DeviceRequest;
  /** It can be answered. */
  open: boolean;
  /** It is being answered a second time. */
  again: boolean;
  repeat: (answer: string) => void;
}

export function Dock(props: Props): VNode {
  const { control, go, request, open, again, repeat } = props;
  const sent = control.device.answerTo(request);
  const delivery = sent && deliveryOf(control.device, sent);
  const onItsWay = delivery?.tone === "info" ? sent : undefined;
  const newer = control.device.needs().find((each) => subjectKey(each) === subjectKey(request));
  const banner = (): VNode | undefined => {
    if (!delivery) return open ? undefined : <Banner tone="info" text={newer ? TEXT.replaced : TEXT.over} />;
    if (onItsWay && again) return <Banner tone="warning" text={TEXT.firstCounts} />;
    return (
      <Banner tone={delivery.tone} text={delivery.tone === "error" ? TEXT.refusedText(delivery.text) : delivery.text} />
    );
  };
  return (
    <div class="pace-device-dock">
      {banner()}
      {open && !isAboutSession(request.reason) ? (
        <Verdicts {...props} />
      ) : (
        <div class="pace-device-buttons">
          {newer && !open && (
            <Button class="mod-cta" onClick={() => go(newer)}>
              {TEXT.showNewer}
            </Button>
          )}
          {!newer && !open && onItsWay && <Button onClick={() => repeat(onItsWay.id)}>{TEXT.answerAgain}</Button>}
          {(open || !newer) && <Button onClick={() => go()}>{TEXT.back}</Button>}
        </div>
      )}
    </div>
  );
}

/** The first verdict is the usual one, and lies nearest to the thumb. */
function Verdicts({ control, request }: Props): VNode {
  const quote = useRef<string | undefined>(undefined);
  const [usual, ...others] = request.verdicts.map((verdict, index) => {
    const { name } = VERDICTS[verdict];
    const cls = index === 0 ? "mod-cta" : undefined;
    if (verdict === "answer") return undefined;
    if (verdict !== "unblock")
      return (
        <Button class={cls} onClick={() => confirm(control, request, verdict)}>
          {name}
        </Button>
      );
    return request.plan.tasks
      .filter(({ status }) => status === "!")
      .map((task) => (
        <Button class={cls} onClick={() => unblock(control, request, task)}>{`${name} ${task.id}`}</Button>
      ));
  });
  return (
    <>
      <div class="pace-device-buttons">
        <Button
          // A tap can end the selection, so that is read as the finger comes down.
          onPointerDown={({ view }) => (quote.current = view?.getSelection()?.toString().trim())}
          onClick={() => addComment(control, request, quote.current ? { quote: quote.current } : {})}
        >
          {TEXT.comment}
        </Button>
        {others}
      </div>
      <div class="pace-device-buttons">{usual}</div>
    </>
  );
}

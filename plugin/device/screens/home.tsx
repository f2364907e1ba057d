// The first screen: what needs the person, what became of their answers, and how far each project is.
import type { VNode } from "preact";
import type { ChangeProgress } from "../../../hook-bridge/protocol/devices/notes";
import { ago } from "../../language";
import { TEXT as STARTING_TEXT } from "../../starting/strings";
import { WORDS } from "../../strings";
import { Badge, Banner, Button, Inline, Section } from "../../ui/components";
import { useNews } from "../../ui/hooks";
import { NeedButton } from "../../ui/need-button";
import { Progress } from "../../ui/progress";
import { deliveryOf } from "../delivery";
import type { Sent } from "../outbox";
import { progressByProject } from "../progress";
import { TEXT, VERDICTS } from "../strings";
import { Computers, Invitation, PairingCode } from "./pairing";
import type { Screen } from "./screen";
import { CarryOnButtons, NewRequestButtons } from "./start-work";

export function Home(screen: Screen): VNode {
  const { control } = screen;
  const { device } = control;
  useNews(control.projects);
  if (!device.ready) return <div class="pace-device-page pace-muted">{TEXT.loading}</div>;
  const computers = device.computers();
  const code = device.asking().length > 0 ? device.identity?.id : undefined;
  const outdated = device.isOutdated();
  const projects = [...progressByProject(control.projects.all(), computers)];
  return (
    <div class="pace-device-page">
      {outdated && <Banner tone="warning" text={TEXT.outdated} />}
      {code !== undefined && <PairingCode control={control} code={code} />}
      {code === undefined && computers.length === 0 && <Invitation control={control} />}
      {computers.length > 0 && <Needs {...screen} />}
      {device.outbox.sent.length > 0 && (
        <Section heading={TEXT.answers}>
          {device.outbox.sent.map((sent) => (
            <SentAnswer key={sent.id} {...screen} sent={sent} />
          ))}
        </Section>
      )}
      {projects.length > 0 && (
        <Section heading={WORDS.projects}>{projects.map((project) => projectProgress(screen, project))}</Section>
      )}
      {computers.length > 0 && <Computers control={control} />}
    </div>
  );
}

function Needs({ control: { device }, go }: Screen): VNode {
  const [needs, arriving] = [device.needs(), device.arriving()];
  return (
    <Section heading={WORDS.needsYou}>
      {needs.map((request) => (
        <NeedButton key={request.id} {...request} title={request.plan.title} open={() => go(request)} />
      ))}
      {arriving > 0 && <p class="pace-muted">{TEXT.arriving(arriving)}</p>}
      {needs.length + arriving === 0 && !device.isOutdated() && <p class="pace-muted">{TEXT.nothing}</p>}
    </Section>
  );
}

function SentAnswer({ control: { device }, go, sent }: Screen & { sent: Sent }): VNode {
  const { tone, label, text } = deliveryOf(device, sent);
  const name = sent.verdict === "start" ? STARTING_TEXT.start : VERDICTS[sent.verdict].name;
  const open = device.requests().find(({ id }) => id === sent.request);
  return (
    <Button class="pace-device-sent" off={!open} onClick={() => go(open)}>
      <span class="pace-device-words" data-tone={tone}>
        <Inline text={sent.title} />
        <span class="pace-muted">{`${name} · ${ago(sent.at)}`}</span>
        {(tone === "error" || tone === "warning") && <span class="pace-device-why">{text}</span>}
      </span>
      <Badge tone={tone} text={label} />
    </Button>
  );
}

function projectProgress({ control }: Screen, [name, changes]: [string, ChangeProgress[]]): VNode {
  return (
    <>
      <h3>{name}</h3>
      {changes.length === 0 && <p class="pace-muted">{TEXT.noChanges}</p>}
      {changes.map((change) => (
        <div class="pace-device-change">
          <Inline text={change.title} />
          <div class="pace-buttons">
            <Progress state={change} done={change.done} total={change.total} />
            <CarryOnButtons control={control} project={name} change={change.change} />
          </div>
        </div>
      ))}
      <div class="pace-buttons pace-device-start">
        <NewRequestButtons control={control} project={name} />
      </div>
    </>
  );
}

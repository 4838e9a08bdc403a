import { mount, useSetup } from "../shell/mount";
import "./card.css";
import { Button } from "../../shared/ui/base/Button";
import { Notice } from "../../shared/ui/base/states";
import { callWorker } from "../platform/rpc";
import type { CardContent } from "../platform/view-messages";
import { Banner } from "../shell/banner-and-footer";
import { SiteOffer } from "../shell/SiteOffer";
import { AudienceChoice } from "./AudienceChoice";
import { CardNotes } from "./CardNotes";
import { CitedWorks } from "./CitedWorks";
import { Lookup } from "./Lookup";
import { Saved } from "./Saved";

const framed = window !== top;
const dismiss = () => (framed ? callWorker("closeCard", null) : close());

function Card({ content }: { content: CardContent }) {
  const { connection } = useSetup();
  return (
    <main class="card-main">
      <Button
        variant="quiet"
        compact
        icon="close"
        label="Close"
        class="card-close"
        onClick={dismiss}
      />
      {!connection ? (
        <NotConnected />
      ) : content.kind === "problem" ? (
        <Notice tone="warning">{content.text}</Notice>
      ) : (
        <>
          <Banner />
          <Body content={content} />
        </>
      )}
    </main>
  );
}

function Body({ content }: { content: CardContent }) {
  switch (content.kind) {
    case "notes":
      return <CardNotes intent={content} />;
    case "cited":
      return <CitedWorks {...content} />;
    case "saved":
      return <Saved {...content} onDone={dismiss} />;
    case "audience":
      return <AudienceChoice teamId={content.teamId} />;
    case "site":
      return <SiteOffer host={content.host} onAllowed={dismiss} />;
    default:
      return <Lookup text={content.text} />;
  }
}

function NotConnected() {
  return (
    <p class="card-text">
      <strong>Postil is not connected yet.</strong> Click its toolbar button to connect it to your
      server.
    </p>
  );
}

/** The frame is as tall as the card, or as an open menu or dialog needs. */
function fitFrame(): void {
  let sent = 0;
  function fit() {
    const overlay = document.querySelector(".menu, .dialog, .suggestions");
    const card = document.querySelector(".card-main")?.scrollHeight ?? 0;
    const height = Math.max(card, overlay ? overlay.scrollHeight + 60 : 0);
    if (height && height !== sent) void callWorker("resizeCard", height);
    sent = height;
  }
  new ResizeObserver(fit).observe(document.body);
  new MutationObserver(fit).observe(document.body, { childList: true, subtree: true });
}

const content = await callWorker("redeemTicket", location.hash.slice(1));
if (content) {
  mount(<Card content={content} />);
  if (framed) fitFrame();
  addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented && !document.querySelector("dialog")) void dismiss();
  });
}

import { Notice } from "../../shared/ui/base";

/** Shown wherever Postil hands out a link that nobody on another computer could open. */
export function SharingHelp() {
  const port = location.port || "80";
  return (
    <Notice tone="warning">
      <div class="stack">
        <p>
          <b>Links from this server work only on this computer.</b> To let other people reach it,
          stop Postil and start it like this, with this computer's name on your network in place of{" "}
          <code>labhost</code>:
        </p>
        <pre>
          {`export POSTIL_PUBLIC_URL=http://labhost:${port}\npostil serve --host 0.0.0.0 --port ${port}`}
        </pre>
        <p>
          Then make the link again. Plain http is not encrypted, so beyond a network that you trust,
          put Postil behind HTTPS.
        </p>
      </div>
    </Notice>
  );
}

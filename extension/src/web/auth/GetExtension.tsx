import { useState } from "preact/hooks";
import { Button, Icon, Notice } from "../../shared/ui/base";
import { CopyField } from "../forms/CopyField";
import { AuthPage } from "./AuthPage";

const BROWSERS = { chromium: "Chrome, Edge, Brave", firefox: "Firefox" };
type Browser = keyof typeof BROWSERS;

export function GetExtension() {
  const [browser, setBrowser] = useState<Browser>(
    navigator.userAgent.includes("Firefox/") ? "firefox" : "chromium",
  );
  return (
    <AuthPage
      wide
      title="Get the extension"
      lead="Look papers up as you browse, and see your highlights wherever a paper appears. It talks to this server and to nothing else."
      footer={<a href="/">Back to the web app</a>}
    >
      <div class="row">
        {(Object.keys(BROWSERS) as Browser[]).map((name) => (
          <Button key={name} aria-pressed={name === browser} onClick={() => setBrowser(name)}>
            {BROWSERS[name]}
          </Button>
        ))}
      </div>
      <ol class="steps">
        <li>
          <a class="button primary" href={`/downloads/postil-${browser}.zip`} download>
            Download postil-{browser}.zip
            <Icon name="download" />
          </a>
        </li>
        {browser === "firefox" ? <FirefoxSteps /> : <ChromiumSteps />}
        <li>
          <p>
            The page that opens has this server's address filled in. Press <b>Connect</b>, then
            approve the request here. There is no token to copy.
          </p>
          <CopyField label="Server address" value={location.origin} />
        </li>
      </ol>
      {browser === "firefox" ? (
        <SigningNote />
      ) : (
        <p class="muted small">
          To update it, load the new folder in the same way. Do not remove the old one first: that
          erases any work that it has not sent.
        </p>
      )}
    </AuthPage>
  );
}

function ChromiumSteps() {
  return (
    <>
      <li>
        <p>
          Unzip it into a folder that you will keep. The browser loads it from there at every start.
        </p>
      </li>
      <li>
        <p>
          Paste this into the address bar, and switch on <b>Developer mode</b>.
        </p>
        <CopyField label="Extensions page" value="chrome://extensions" />
      </li>
      <li>
        <p>
          Press <b>Load unpacked</b> and choose the folder. Pin Postil from the toolbar's puzzle
          piece.
        </p>
      </li>
    </>
  );
}

function FirefoxSteps() {
  return (
    <>
      <li>
        <p>In Firefox 142 or later, paste this into the address bar.</p>
        <CopyField label="Add-ons page" value="about:debugging#/runtime/this-firefox" />
      </li>
      <li>
        <p>
          Press <b>Load Temporary Add-on</b> and choose the zip file.
        </p>
      </li>
    </>
  );
}

function SigningNote() {
  return (
    <Notice tone="warning">
      <div class="stack">
        <p>
          <b>This download is not signed by Mozilla</b>, so Firefox removes it when it closes. What
          has synced is safe on the server, but unsent work goes with it. There are two ways to keep
          it installed:
        </p>
        <p>
          In Firefox ESR, Developer Edition or Nightly, set{" "}
          <code>xpinstall.signatures.required</code> to false in <code>about:config</code>, then
          choose <b>Install Add-on From File</b> in <code>about:addons</code>.
        </p>
        <p>
          For any Firefox, your admin can have Mozilla sign it, unlisted and free of charge, with{" "}
          <code>web-ext sign --channel unlisted</code>.
        </p>
      </div>
    </Notice>
  );
}

import { useState } from "preact/hooks";
import { Button } from "../../shared/ui/base/Button";
import { Field } from "../../shared/ui/base/Field";
import { messageOf } from "../../shared/ui/base/format";
import { useRequest } from "../../shared/ui/base/hooks";
import { Notice } from "../../shared/ui/base/states";
import { callWorker } from "../platform/rpc";
import { useSetup } from "./mount";

const LOCAL_SERVER = "http://127.0.0.1:7678";

/** The server that handed this package out wrote its address into it. */
async function packagedAddress(): Promise<string | undefined> {
  return (await (await fetch("server.json")).json()).address;
}

/** Asks for a server's address, and then waits for the approval. */
export function Connect({ suggested }: { suggested?: string }) {
  const { connection, pairing } = useSetup();
  const packaged = useRequest(packagedAddress, []).data;
  const [typed, setTyped] = useState<string | null>(null);
  const [attempt, setAttempt] = useState<{ busy?: boolean; error?: string }>({});
  const address =
    typed ?? pairing?.server ?? connection?.server ?? packaged ?? suggested ?? LOCAL_SERVER;

  function begin(event: SubmitEvent) {
    event.preventDefault();
    setAttempt({ busy: true });
    callWorker("beginPairing", address).then(
      () => setAttempt({}),
      (error) => setAttempt({ error: messageOf(error) }),
    );
  }

  if (pairing && !pairing.failure) {
    return (
      <div class="stack" role="status">
        <p>
          Approve this browser in the tab that opened. That page should show the same code as this:
        </p>
        <p class="pairing-code">{pairing.code}</p>
        <div class="row">
          <a class="button" href={pairing.approveUrl} target="_blank" rel="noreferrer">
            Open the page again
          </a>
          <Button variant="quiet" onClick={() => callWorker("cancelPairing", null)}>
            Cancel
          </Button>
        </div>
      </div>
    );
  }
  const problem = attempt.error ?? (!attempt.busy && pairing?.failure);
  return (
    <form class="stack" onSubmit={begin}>
      <Field label="Server address" hint="The address at which you open Postil’s web app.">
        <input
          required
          inputMode="url"
          spellcheck={false}
          autocomplete="off"
          value={address}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </Field>
      {problem && <Notice tone="error">{problem}</Notice>}
      <div class="row">
        <Button type="submit" variant="primary" disabled={attempt.busy}>
          {attempt.busy ? "Looking for it…" : "Connect"}
        </Button>
      </div>
    </form>
  );
}

/** All that a page shows until the extension is connected. */
export function Welcome({ suggested }: { suggested?: string }) {
  return (
    <main class="welcome stack">
      <img src="icons/128.png" alt="" width="40" height="40" />
      <h1>Connect Postil</h1>
      <p class="muted">
        Your papers and notes live on your own server. You approve this browser there, so there is
        no password or token to type here.
      </p>
      <Connect suggested={suggested} />
    </main>
  );
}

/** The tab that carries a PDF from its site to the server, and then becomes the reader. */

import { useState } from "preact/hooks";
import { Button } from "../../shared/ui/base/Button";
import { useRequest } from "../../shared/ui/base/hooks";
import { Empty } from "../../shared/ui/base/states";
import { toastError } from "../../shared/ui/base/toast";
import { patternFor } from "../platform/address";
import { callWorker } from "../platform/rpc";
import type { FoundPdf } from "../platform/view-messages";
import { readerPage } from "../platform/web-app";
import { mount, useSetup } from "../shell/mount";
import { addSite } from "../shell/SiteSwitch";
import { download, nameOf, type Progress, Unreachable } from "./download";

function Transfer({ url, paper }: FoundPdf) {
  const server = useSetup().connection?.server ?? "";
  const [progress, setProgress] = useState<Progress | "sending">();
  const { hostname } = new URL(url);
  const { error, loading, reload } = useRequest(async () => {
    setProgress(undefined);
    const contentUrl = URL.createObjectURL(await download(url, setProgress));
    setProgress("sending");
    try {
      const id = await callWorker("sendPdf", { contentUrl, name: nameOf(url), paper });
      location.replace(readerPage(server, id));
    } finally {
      URL.revokeObjectURL(contentUrl);
    }
  }, []);
  const origins = [patternFor(hostname)];
  const isAllowed = useRequest(() => chrome.permissions.contains({ origins }), [error]).data;

  if (error && !loading) {
    const allow = () => addSite(hostname).then((granted) => granted && reload(), toastError);
    const actions = (
      <>
        {error instanceof Unreachable && isAllowed === false ? (
          <Button variant="primary" onClick={allow}>
            Allow Postil on {hostname}
          </Button>
        ) : (
          <Button onClick={reload}>Try again</Button>
        )}
        <a class="button" href={url} rel="noreferrer">
          Open the PDF’s own address
        </a>
      </>
    );
    return (
      <main>
        <div role="alert">
          <Empty icon="alert" title="The PDF is not in Postil yet" actions={actions}>
            {error.message}
          </Empty>
        </div>
      </main>
    );
  }
  const known = progress !== "sending" && progress?.size;
  return (
    <main>
      <label class="state">
        {progress === "sending"
          ? "Sending the PDF to Postil…"
          : `Getting the PDF from ${hostname}…`}
        <progress
          key={Boolean(known)}
          {...(known ? { value: progress.received, max: known } : {})}
        />
      </label>
    </main>
  );
}

mount(<Transfer {...(JSON.parse(decodeURIComponent(location.hash.slice(1))) as FoundPdf)} />);

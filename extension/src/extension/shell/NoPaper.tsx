import { savePaper } from "../../shared/model/changes";
import { Button } from "../../shared/ui/base/Button";
import { Field } from "../../shared/ui/base/Field";
import { count } from "../../shared/ui/base/format";
import { useMutate } from "../../shared/ui/base/hooks";
import { ExternalLookup } from "../../shared/ui/paper/ExternalLookup";
import { looksLikePdf } from "../platform/address";
import type { TabView } from "../platform/view-messages";
import { ReadButton } from "./ReadButton";

const PUBLISHED = /^(arxiv|doi):/;

/** What can be done on a page whose paper, if it has one, Postil does not know. */
export function NoPaper({ tab, error }: { tab: TabView; error?: Error }) {
  const identifiers = tab.paper?.probe.identifiers ?? [];
  const published = identifiers.find((identifier) => PUBLISHED.test(identifier));
  const isPdf = looksLikePdf(tab.url);
  if (tab.listed) {
    return (
      <p class="page-note">
        This page lists {count(tab.listed, "paper")}. Point at one to save it, or open the side
        panel to save many.
      </p>
    );
  }
  if (!published && !isPdf && !tab.hasPdf) return null;
  return (
    <div class="page-note stack">
      <p>
        {error ? "This paper is not on this device." : "Your library does not have this paper yet."}
      </p>
      <ReadButton tab={tab} />
      {published && !error && <ExternalLookup text={published} />}
      {isPdf && <NamePdf key={tab.url} url={tab.url} identifiers={identifiers} />}
    </div>
  );
}

/** A PDF tells the browser nothing but its address. */
function NamePdf({ url, identifiers }: { url: string; identifiers: string[] }) {
  const mutate = useMutate();
  function save(event: SubmitEvent) {
    event.preventDefault();
    const title = String(new FormData(event.target as HTMLFormElement).get("title")).trim();
    const unknown = { authors: [], abstract: null, venue: null, year: null, url: null };
    void mutate(savePaper({ ...unknown, title, pdf_url: url, links: identifiers }).changes);
  }
  return (
    <form class="name-pdf" onSubmit={save}>
      <Field label="Save this PDF under a title">
        <input name="title" required pattern=".*\S.*" maxLength={500} autocomplete="off" />
      </Field>
      <Button type="submit">Save</Button>
    </form>
  );
}

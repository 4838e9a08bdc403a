import { useMemo, useState } from "preact/hooks";
import type { Holding } from "../../shared/model/client";
import { hasTag } from "../../shared/model/filters";
import { Button, count, Empty, Icon, Loading, useQuery } from "../../shared/ui/base";
import { ListMenu } from "../../shared/ui/paper/ListMenu";
import { STATUS_NAMES } from "../../shared/ui/paper/label";
import { Page } from "../Page";
import { place } from "../router";
import { ChoiceMenu, FilterBox } from "../rows/controls";
import { ExportMenu, idsOf } from "../rows/ExportMenu";
import { byTitle, useTextFilter } from "../rows/filtering";
import { PaperRow } from "../rows/PaperRow";
import { PaperRows } from "../rows/PaperRows";
import { SelectionBar } from "../rows/SelectionBar";
import { StatusMenu, useStatusShortcuts } from "../rows/status";
import { useRows } from "../rows/useRows";
import { Tabs } from "../Tabs";
import { AfterFirstSync } from "./AfterFirstSync";
import { BibliographyDialog } from "./BibliographyDialog";
import { TagBar } from "./TagBar";

const ORDERS: Record<string, { name: string; rule?(a: Holding, b: Holding): number }> = {
  "": { name: "Recently saved" },
  title: { name: "Title", rule: (a, b) => byTitle(a.paper, b.paper) },
  year: { name: "Year", rule: (a, b) => (b.paper.year ?? 0) - (a.paper.year ?? 0) },
  notes: { name: "Most notes", rule: (a, b) => b.notes - a.notes },
};

const NO_STATUS = "none";
const statusOf = ({ reading }: Holding) => reading?.status ?? NO_STATUS;

export function LibraryPage() {
  const saved = useQuery("saved");
  if (!saved) return <Loading />;
  if (saved.length > 0) return <SavedPapers saved={saved} />;
  const ways = (
    <>
      <a class="button primary" href="/">
        Search for papers
      </a>
      <a class="button" href="/import">
        Import from Zotero or BibTeX
      </a>
    </>
  );
  return (
    <Page title="My library" wide>
      <AfterFirstSync>
        <Empty icon="bookmark" title="Nothing saved yet" actions={ways}>
          Papers that you save or write a note on gather here, and can be read offline.
        </Empty>
      </AfterFirstSync>
    </Page>
  );
}

function SavedPapers({ saved }: { saved: Holding[] }) {
  const { query } = place.value;
  const [status, tag, sort] = ["status", "tag", "sort"].map((name) => query.get(name));
  const arranged = useMemo(() => {
    const kept = saved.filter(({ tags }) => !tag || hasTag(tags, tag));
    const order = ORDERS[sort ?? ""]?.rule;
    return order ? kept.sort(order) : kept;
  }, [saved, tag, sort]);
  const matching = useTextFilter(arranged, query.get("q") ?? "", ({ tags }) => tags.join(" "));
  const inTab = (tab?: string | null) => matching.filter((held) => !tab || statusOf(held) === tab);
  const shown = useMemo(() => inTab(status), [matching, status]);
  const [citing, setCiting] = useState(false);
  const rows = useRows(shown);
  useStatusShortcuts(rows.targets);

  // A paper is here without a status if it only has a note or a place on a private list.
  const anyUnset = status === NO_STATUS || saved.some(({ reading }) => !reading);
  const names = { "": "All", ...STATUS_NAMES, ...(anyUnset && { [NO_STATUS]: "No status" }) };
  const tabs = Object.entries(names).map(([value, name]) => ({
    value,
    name,
    size: inTab(value).length,
  }));
  return (
    <Page
      title="My library"
      wide
      actions={
        <>
          <a class="button" href="/import">
            <Icon name="upload" /> Import
          </a>
          <Button icon="link" onClick={() => setCiting(true)}>
            Bibliography
          </Button>
          <ExportMenu source={() => ({ paper_ids: idsOf(shown) })} />
        </>
      }
    >
      <TagBar rows={saved} />
      <div>
        <Tabs label="Status" parameter="status" tabs={tabs} />
        <div class="rows-toolbar">
          <FilterBox label="Filter my library" />
          <ChoiceMenu label="Sort" icon="sort" parameter="sort" choices={ORDERS} />
        </div>
        {shown.length === 0 && <Empty title="No paper here matches" />}
        <PaperRows label="My library" rows={rows}>
          {(held, index) => (
            <PaperRow
              paper={held.paper}
              index={index}
              rows={rows}
              href={`/papers/${held.paper.id}`}
              actions={
                <>
                  <StatusMenu paper={held.paper} status={held.reading?.status ?? null} />
                  <ListMenu papers={[held.paper]} compact />
                </>
              }
            >
              <Holdings held={held} />
            </PaperRow>
          )}
        </PaperRows>
      </div>
      <SelectionBar rows={rows} />
      {citing && <BibliographyDialog onClose={() => setCiting(false)} />}
    </Page>
  );
}

function Holdings({ held }: { held: Holding }) {
  return (
    <span class="paper-standing">
      {held.notes > 0 && (
        <span>
          <Icon name="note" size={13} /> {count(held.notes, "note")}
        </span>
      )}
      {held.lists.map(({ id, name }) => (
        <span key={id} class="truncate">
          <Icon name="list" size={13} /> {name}
        </span>
      ))}
      {held.tags.map((tag) => (
        <span key={tag} class="truncate">
          #{tag}
        </span>
      ))}
    </span>
  );
}

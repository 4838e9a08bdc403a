import { useState } from "preact/hooks";
import { setStatus } from "../../shared/model/changes";
import type { Change } from "../../shared/model/mutations";
import type { Appearance, Paper, Reading } from "../../shared/model/rows";
import { Button, Icon, useMutate, useQuery, webUrl } from "../../shared/ui/base";
import {
  LONGEST_TAG,
  leftForGood,
  takePastedTags,
  withTyped,
} from "../../shared/ui/notes/TagInput";
import { useTextDraft } from "../../shared/ui/notes/useDraft";
import { venueLabel } from "../../shared/ui/paper/label";
import { Markdown } from "../../shared/ui/text/Markdown";
import { RichText } from "../../shared/ui/text/RichText";
import { useEntryCommands } from "../lists/commands";
import { EntryDialog } from "../lists/EntryDialog";
import { Presentation, VoteButton } from "../lists/entry-parts";
import { type OpenList, useList } from "../lists/useList";
import { href } from "../router";
import { describeIdentifier } from "./identifiers";
import { Nickname } from "./Nickname";

/** What is known of a paper beside its text: its lists, tags, versions and identifiers. */
export function PaperFacts({ paper }: { paper: Paper }) {
  const holding = useQuery("holding", paper.id);
  const versions = paper.appearances.filter((one) => venueLabel(one) || one.url || one.pdf_url);
  const identifiers = paper.identifiers.map(describeIdentifier);
  return (
    <dl class="paper-facts">
      {!!holding?.lists.length && (
        <>
          <dt>Lists</dt>
          <dd class="stack">
            {holding.lists.map(({ id }) => (
              <OnList key={id} listId={id} paperId={holding.paper.id} />
            ))}
          </dd>
        </>
      )}
      <dt>My tags</dt>
      <dd>
        <Tags key={paper.id} paper={paper} reading={holding?.reading ?? null} />
      </dd>
      <dt>My nickname</dt>
      <dd>
        <Nickname key={paper.id} paper={paper} reading={holding?.reading ?? null} />
      </dd>
      {versions.length > 0 && (
        <>
          <dt>Versions</dt>
          <dd class="stack">
            {versions.map((version) => (
              <Version key={version.id} version={version} title={paper.title} />
            ))}
          </dd>
        </>
      )}
      {identifiers.length > 0 && (
        <>
          <dt>Identifiers</dt>
          <dd class="stack">
            {identifiers.map(({ name, value, url }) => (
              <p key={name + value} class="paper-fact">
                <span class="muted">{name}</span>
                <a class="truncate" href={url} target="_blank" rel="noreferrer">
                  {value}
                </a>
              </p>
            ))}
          </dd>
        </>
      )}
    </dl>
  );
}

function OnList({ listId, paperId }: { listId: string; paperId: string }) {
  const open = useList(listId);
  return open ? <ListEntryFacts open={open} paperId={paperId} /> : null;
}

function ListEntryFacts({ open, paperId }: { open: OpenList; paperId: string }) {
  const { vote } = useEntryCommands(open);
  const [editing, setEditing] = useState(false);
  const entry = open.entries.find(({ paper }) => paper.id === paperId);
  if (!entry) return null;
  return (
    <div>
      <div class="paper-fact">
        <a class="truncate" href={`/lists/${open.list.id}`}>
          {open.list.name}
        </a>
        <span class="grow truncate muted">{open.team ? open.space.name : "Private"}</span>
        <Presentation entry={entry} members={open.members} />
        <VoteButton entry={entry} open={open} onVote={() => vote([entry])} />
        {open.editable && (
          <Button
            variant="quiet"
            compact
            icon="edit"
            label={`Remark, presenter and date in ${open.list.name}`}
            onClick={() => setEditing(true)}
          />
        )}
      </div>
      {entry.remark && (
        <div class="entry-remark">
          <Markdown text={entry.remark} />
        </div>
      )}
      {editing && <EntryDialog open={open} entry={entry} onClose={() => setEditing(false)} />}
    </div>
  );
}

function Tags({ paper, reading }: { paper: Paper; reading: Reading | null }) {
  const mutate = useMutate();
  const known = (useQuery("tags") ?? []).map(({ tag }) => tag);
  const typed = useTextDraft(`tags:${paper.id}`);
  const retag = (edit: { add_tags: string[] } | { remove_tags: string[] }): Change => ({
    name: "reading.tag",
    args: { paper_id: paper.id, ...edit },
  });

  async function add(text: string) {
    const add_tags = withTyped([], text, known);
    if (add_tags.length === 0) return;
    // The field is free for the next tag at once, and gets its text back if this one fails.
    typed.close();
    const saving = reading ? [] : [setStatus(paper.id, "to_read")];
    if (!(await mutate([...saving, retag({ add_tags })], [paper]))) typed.type(text);
  }

  return (
    <form
      class="row paper-tags"
      onSubmit={(event) => {
        event.preventDefault();
        void add(typed.text);
      }}
    >
      {reading?.tags.map((tag) => (
        <span key={tag} class="chip">
          <a class="truncate" href={href("/library", { tag })}>
            #{tag}
          </a>
          <button
            type="button"
            aria-label={`Remove the tag ${tag}`}
            onClick={() => mutate([retag({ remove_tags: [tag] })])}
          >
            <Icon name="close" size={11} />
          </button>
        </span>
      ))}
      <input
        value={typed.text}
        onInput={({ currentTarget }) => typed.type(currentTarget.value)}
        onBlur={(event) => leftForGood(event) && add(typed.text)}
        onPaste={(event) => takePastedTags(event, add)}
        list="known-tags"
        aria-label="Add a tag"
        placeholder="Add a tag"
        maxLength={LONGEST_TAG}
        autocomplete="off"
      />
      <datalist id="known-tags">
        {known.map((tag) => (
          <option key={tag} value={tag} />
        ))}
      </datalist>
    </form>
  );
}

function Version({ version, title }: { version: Appearance; title: string | null }) {
  const links = [
    ["Page", webUrl(version.url)],
    ["PDF", webUrl(version.pdf_url)],
  ].filter(([, url]) => url);
  return (
    <div>
      <p class="paper-fact">
        <span class="truncate">{venueLabel(version) || "Online"}</span>
        {links.map(([name, url]) => (
          <a key={name} href={url} title={url} target="_blank" rel="noreferrer">
            {name}
          </a>
        ))}
      </p>
      {version.title && version.title !== title && (
        <p class="muted">
          As “<RichText text={version.title} />”
        </p>
      )}
    </div>
  );
}

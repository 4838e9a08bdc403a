import type { EntryView } from "../../shared/model/client";
import { Button } from "../../shared/ui/base/Button";
import { formatDate } from "../../shared/ui/base/dates";
import { useMutate, useQuery } from "../../shared/ui/base/hooks";
import { Icon } from "../../shared/ui/base/Icon";
import { Markdown } from "../../shared/ui/text/Markdown";
import { listPage } from "../platform/web-app";
import { useServer } from "./banner-and-footer";

/** The lists that hold the paper, with what each team has decided about it. */
export function OnLists({ paperId }: { paperId: string }) {
  const entries = useQuery("entriesOn", paperId);
  if (!entries?.length) return null;
  return (
    <ul class="on-lists plain-list" aria-label="Lists">
      {entries.map((entry) => (
        <OnList key={entry.id} entry={entry} />
      ))}
    </ul>
  );
}

function OnList({ entry }: { entry: EntryView }) {
  const { list_id, paper_id, votes } = entry;
  const server = useServer();
  const mutate = useMutate();
  const me = useQuery("account")?.id;
  const list = useQuery("list", list_id);
  const members = useQuery("members", list?.space_id ?? "") ?? [];
  if (!list || !me) return null;
  const shared = list.space_id !== me;
  const voted = votes.includes(me);
  const presenter = members.find(({ id }) => id === entry.presenter_id)?.name;
  const presentation = [presenter, entry.date && formatDate(entry.date)]
    .filter(Boolean)
    .join(" · ");
  return (
    <li>
      <div class="row">
        <Icon name={shared ? "team" : "list"} size={14} />
        <a class="grow truncate" href={listPage(server, list_id)} target="_blank" rel="noreferrer">
          {list.name}
        </a>
        {presentation && <span class="chip">{presentation}</span>}
        {shared && (
          <Button
            variant="quiet"
            compact
            icon="vote"
            label={`Vote in ${list.name} (${votes.length})`}
            aria-pressed={voted}
            onClick={() =>
              mutate([{ name: "entry.vote", args: { list_id, paper_id, voted: !voted } }])
            }
          >
            {votes.length || "Vote"}
          </Button>
        )}
      </div>
      {entry.remark && <Markdown text={entry.remark} />}
    </li>
  );
}

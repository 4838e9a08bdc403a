import type { FileView } from "../../shared/model/client";
import { count, useQuery } from "../../shared/ui/base";
import { FileMenu } from "./FileMenu";
import { FileStatus, megabytes } from "./FileStatus";

interface Props {
  file: FileView;
  /** Names the paper, for a list of several papers' files. */
  withPaper?: boolean;
  offline?: boolean;
}

export function FileItem({ file, withPaper, offline }: Props) {
  const teams = useQuery("spaces")?.filter(({ id }) => file.team_ids.includes(id)) ?? [];
  const mine = useQuery("account")?.id === file.owner_id;
  const owner = useQuery("members", teams[0]?.id ?? "")?.find(({ id }) => id === file.owner_id);
  const audience = `${mine || !owner ? "Shared" : `Shared by ${owner.name}`} with ${teams.map(({ name }) => name).join(", ")}`;
  const linked = !withPaper && file.state === "ready";
  const facts = [
    !linked && file.name,
    file.pages && count(file.pages, "page"),
    file.sha256 && file.size && megabytes(file.size),
    teams.length > 0 ? audience : "Private",
    file.has_text === false && "No text to search",
    offline && "On this device",
  ];
  return (
    <li class="file-item">
      <div>
        {linked && (
          <a class="truncate" href={`/read/${file.id}`}>
            {file.name || "PDF"}
          </a>
        )}
        <FileStatus file={file} withPaper={withPaper} />
        <p class="muted small">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <FileMenu file={file} />
    </li>
  );
}

import { paperPage } from "../platform/web-app";
import type { Paper } from "../store/rows";
import { useQuery } from "../ui/base/hooks";
import { PaperActions } from "../ui/paper/PaperActions";
import { PaperByline } from "../ui/paper/PaperByline";
import { PaperTitle } from "../ui/paper/PaperTitle";
import { useServer } from "./frame";

export function PaperHeading({ paper }: { paper: Paper }) {
  const server = useServer();
  const held = useQuery("holding", paper.id);
  const title = <PaperTitle paper={paper} />;
  return (
    <header class="paper-heading">
      <h1>
        {held || paper.catalogue ? (
          <a
            href={paperPage(server, paper.id)}
            target="_blank"
            rel="noreferrer"
            title="Open in your library"
          >
            {title}
          </a>
        ) : (
          title
        )}
      </h1>
      <PaperByline paper={paper} />
      <PaperActions paper={paper} compact />
    </header>
  );
}

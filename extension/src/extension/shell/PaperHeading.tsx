import type { Paper } from "../../shared/model/rows";
import { useQuery } from "../../shared/ui/base/hooks";
import { PaperActions } from "../../shared/ui/paper/PaperActions";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { paperPage } from "../platform/web-app";
import { useServer } from "./banner-and-footer";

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

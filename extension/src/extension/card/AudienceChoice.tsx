import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../shared/ui/base/Button";
import { useQuery } from "../../shared/ui/base/hooks";
import { callWorker } from "../platform/rpc";

/** For the selection's toolbar, which stands in the page and so may not show a team's name. */
export function AudienceChoice({ teamId }: { teamId: string | null }) {
  const teams = useQuery("spaces")?.filter(({ kind }) => kind === "team");
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => root.current?.querySelector<HTMLElement>("[aria-pressed=true]")?.focus(),
    [!teams],
  );
  if (!teams) return null;
  return (
    <div ref={root} class="card-text stack">
      <h1 class="eyebrow">Who sees new highlights on this page</h1>
      <div class="row">
        {[{ id: null, name: "Private" }, ...teams].map(({ id, name }) => (
          <Button
            key={id}
            icon={id ? "team" : "lock"}
            variant={id === teamId ? "primary" : undefined}
            aria-pressed={id === teamId}
            onClick={() => callWorker("chooseAudience", id)}
          >
            {name}
          </Button>
        ))}
      </div>
      {teams.length === 0 && <p class="muted small">Make or join a team to share highlights.</p>}
    </div>
  );
}

import { Button, count } from "../../../shared/ui/base";
import { Section } from "../Section";
import type { Resource } from "../useResource";

export interface CatalogueSummary {
  papers: number;
  samples: number;
  venues: { venue: string | null; year: number | null; count: number }[];
}

export function Samples(props: { catalogue: Resource<CatalogueSummary>; onDone?(): void }) {
  const { catalogue, onDone } = props;
  if (!catalogue.data) return null;
  const { samples } = catalogue.data;

  async function toggle() {
    if (await catalogue.attempt(samples ? "DELETE" : "POST", "/samples")) onDone?.();
  }

  return (
    <Section
      title="Samples"
      lead={
        samples
          ? `The catalogue holds ${count(samples, "sample abstract")}. They are made up, and labelled so.`
          : "A dozen made-up abstracts to try Postil with. They are labelled as samples, and you can remove them."
      }
      actions={<Button onClick={toggle}>{samples ? "Remove samples" : "Load samples"}</Button>}
    />
  );
}

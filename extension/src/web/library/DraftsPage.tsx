import { DraftList } from "../../shared/ui/paper/DraftList";
import { Page } from "../Page";

export function DraftsPage() {
  return (
    <Page title="Drafts">
      <DraftList hrefOf={({ id }) => `/papers/${id}`} hrefOfList={(id) => `/lists/${id}`} />
    </Page>
  );
}

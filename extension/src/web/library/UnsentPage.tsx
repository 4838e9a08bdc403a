import { UnsentList } from "../../shared/ui/paper/UnsentList";
import { Page } from "../Page";

export function UnsentPage() {
  return (
    <Page title="Not sent">
      <UnsentList />
    </Page>
  );
}

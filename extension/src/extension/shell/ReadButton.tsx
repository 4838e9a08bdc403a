import { Button } from "../../shared/ui/base/Button";
import { toastError } from "../../shared/ui/base/toast";
import { callWorker } from "../platform/rpc";
import type { TabView } from "../platform/view-messages";

/** Shows only if the tab has a PDF. */
export function ReadButton({ tab }: { tab: TabView | undefined }) {
  if (!tab?.hasPdf) return null;
  const read = () => callWorker("readInPostil", tab.id).catch(toastError);
  return (
    <Button class="read-in-postil" icon="file" compact onClick={read}>
      Read in Postil
    </Button>
  );
}

import { toastError } from "../../shared/ui/base/toast";
import { callWorker } from "../platform/rpc";
import { useSetup } from "../shell/mount";

export function PdfsSection() {
  return (
    <section class="card stack">
      <h2>PDFs</h2>
      <label>
        <input
          type="checkbox"
          checked={useSetup().alwaysRead}
          onChange={({ currentTarget }) =>
            callWorker("setAlwaysRead", currentTarget.checked).catch(toastError)
          }
        />{" "}
        Always read PDFs in Postil
      </label>
      <p class="muted">
        A PDF that you open on one of the sites below goes to your library, and opens in Postil’s
        reader. Go back to see it in the browser’s own viewer.
      </p>
    </section>
  );
}

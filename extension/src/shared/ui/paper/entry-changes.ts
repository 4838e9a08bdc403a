import type { Change } from "../../model/mutations";
import type { Entry } from "../../model/rows";

export function removal(list_id: string, entries: Entry[]): Change {
  const paper_ids = entries.map(({ paper_id }) => paper_id);
  return { name: "entry.remove", args: { list_id, paper_ids } };
}

/** The server brings the votes back by itself. */
export function restoration(list_id: string, entries: Entry[]): Change[] {
  const papers = entries.map(({ paper_id, position }) => ({ paper_id, position }));
  const details = entries
    .filter(({ remark, presenter_id, date }) => remark || presenter_id || date)
    .map(
      ({ paper_id, remark, presenter_id, date }): Change => ({
        name: "entry.edit",
        args: { list_id, paper_id, remark, base_remark: "", presenter_id, date },
      }),
    );
  return [{ name: "entry.add", args: { list_id, papers } }, ...details];
}

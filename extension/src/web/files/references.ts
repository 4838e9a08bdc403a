import type { FileView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { useClient, useQuery, useRequest } from "../../shared/ui/base";
import { OfflineCopies } from "./offline-copies";

/** An entry of GET /files/ID/references. */
export interface FileReference {
  label: string | null;
  page: number;
  text: string;
  match: Paper | null;
}

/** The list that was kept with the PDF's offline copy serves until the server answers. */
export function useReferences({ id, sha256 }: FileView, keep = false): FileReference[] | undefined {
  const client = useClient();
  const accountId = useQuery("account")?.id;
  const copies = accountId && new OfflineCopies(accountId);
  const read = copies && sha256 ? () => copies.references<FileReference[]>(sha256) : null;
  const kept = useRequest(read, [id]);
  async function load() {
    const path = `/files/${id}/references`;
    const { references } = await client.request<{ references: FileReference[] }>("GET", path);
    if (keep && copies && sha256) await copies.keepReferences(sha256, references);
    return references;
  }
  return useRequest(copies ? load : null, [id]).data ?? kept.data;
}

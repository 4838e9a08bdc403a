import type { Holding } from "../../shared/model/client";
import { useMutate } from "../../shared/ui/base/hooks";
import { TagInput } from "../../shared/ui/notes/TagInput";
import { useTextDraft } from "../../shared/ui/notes/useDraft";

/** Stores each tag as it is added or removed. */
export function SavedTags({ holding: { paper, reading } }: { holding: Holding }) {
  const mutate = useMutate();
  const typed = useTextDraft(`tags:${paper.id}`);
  const tags = reading?.tags ?? [];

  async function change(next: string[], text: string) {
    const before = typed.text;
    if (text) typed.type(text);
    else typed.close();
    const add_tags = next.filter((tag) => !tags.includes(tag));
    const remove_tags = tags.filter((tag) => !next.includes(tag));
    if (add_tags.length + remove_tags.length === 0) return;
    const args = { paper_id: paper.id, add_tags, remove_tags };
    if (!(await mutate([{ name: "reading.tag", args }], [paper]))) typed.type(before);
  }

  return <TagInput tags={tags} typed={typed.text} onChange={change} />;
}

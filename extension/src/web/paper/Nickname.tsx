import type { Change } from "../../shared/model/mutations";
import type { Paper, Reading } from "../../shared/model/rows";
import { useMutate } from "../../shared/ui/base";
import { leftForGood } from "../../shared/ui/notes/TagInput";
import { useTextDraft } from "../../shared/ui/notes/useDraft";

const LONGEST_NICKNAME = 60;

export function Nickname({ paper, reading }: { paper: Paper; reading: Reading | null }) {
  const mutate = useMutate();
  const saved = reading?.nickname ?? "";
  const typed = useTextDraft(`nickname:${paper.id}`, saved);

  async function save(event: Event) {
    event.preventDefault();
    const nickname = typed.text.trim();
    const args = { paper_id: paper.id, nickname: nickname || null };
    const change: Change = { name: "reading.nickname", args };
    if (nickname === saved || (await mutate([change], [paper]))) typed.close();
  }

  return (
    <form class="row paper-tags" onSubmit={save}>
      <input
        class="grow"
        value={typed.text}
        onInput={({ currentTarget }) => typed.type(currentTarget.value)}
        onBlur={(event) => leftForGood(event) && save(event)}
        aria-label="My nickname for this paper"
        placeholder="A name to search for it by"
        maxLength={LONGEST_NICKNAME}
        autocomplete="off"
      />
    </form>
  );
}

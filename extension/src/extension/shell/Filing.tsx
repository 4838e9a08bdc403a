import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { removeFromList, setStatus } from "../../shared/model/changes";
import type { Holding } from "../../shared/model/client";
import { Button } from "../../shared/ui/base/Button";
import { useClient, useMutate, useQuery } from "../../shared/ui/base/hooks";
import { toast } from "../../shared/ui/base/toast";
import { NoteComposer } from "../../shared/ui/notes/NoteComposer";
import { PaperActions } from "../../shared/ui/paper/PaperActions";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { OnLists } from "./OnLists";
import { SavedTags } from "./SavedTags";

interface Props {
  /** The id under which it was saved. The server may since have given it another. */
  paperId: string;
  holding: Holding;
  isNew: boolean;
  /** Leaves the keyboard where it is. */
  passive?: boolean;
  onUndone?(): void;
}

/** Confirms a save, and offers a list, tags, a note and Undo, each with a key. */
export function Filing({ paperId, holding, isNew, passive, onUndone }: Props) {
  const { paper, lists } = holding;
  const client = useClient();
  const mutate = useMutate();
  const accountId = useQuery("account")?.id;
  const root = useRef<HTMLElement>(null);
  const [listsBefore] = useState(lists.map(({ id }) => id));
  const [composeSignal, setComposeSignal] = useState(0);
  const takeKeyboard = () => root.current?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    if (!passive) takeKeyboard();
  }, []);

  /** A note that was written meanwhile stays, and so does what a teammate added or remarked on. */
  async function undo() {
    const removals = (await client.query("entriesOn", paper.id))
      .filter((entry) => entry.added_by === accountId && !entry.remark)
      .filter(({ list_id }) => !listsBefore.includes(list_id))
      .map(({ list_id }) => removeFromList(list_id, [paper.id]));
    if (await mutate([...removals, setStatus(paper.id, null)], [paper])) onUndone?.();
  }

  function onKeyDown(event: KeyboardEvent) {
    const target = event.target as Element;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);
    const key = event.key.toLowerCase();
    if (key === "escape" && target.closest(".tag-input")) takeKeyboard();
    else if (target.closest("input, textarea, select, dialog, .menu")) return;
    else if (key === "l") find("[aria-label='Add to list']")?.click();
    else if (key === "t") find(".tag-input input")?.focus();
    else if (key === "n") setComposeSignal(composeSignal + 1);
    else if (key === "u" && isNew) void undo();
    else return;
    event.preventDefault();
  }

  function onNoteSaved() {
    toast("Note saved");
    takeKeyboard();
  }

  return (
    <section
      ref={root}
      class="paper-view filing"
      aria-label="Saved"
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <div class="paper-heading">
        <div class="row">
          <p class="eyebrow" role="status">
            {isNew ? "Saved to Postil" : "Already in Postil"}
          </p>
          {isNew && (
            <Button variant="quiet" compact icon="undo" onClick={undo}>
              Undo
            </Button>
          )}
        </div>
        <h1>
          <PaperTitle paper={paper} />
        </h1>
        <PaperByline paper={paper} />
        <PaperActions paper={paper} compact />
      </div>
      <OnLists paperId={paper.id} />
      <SavedTags holding={holding} />
      {accountId && (
        <NoteComposer
          paper={paper}
          paperIds={[...new Set([paper.id, paperId])]}
          accountId={accountId}
          spaceId={accountId}
          signal={composeSignal}
          onSaved={onNoteSaved}
        />
      )}
      {!passive && (
        <p class="filing-keys">
          <kbd>L</kbd> list <kbd>T</kbd> tags <kbd>N</kbd> note{" "}
          {isNew && (
            <>
              <kbd>U</kbd> undo
            </>
          )}{" "}
          <kbd>Esc</kbd> close
        </p>
      )}
    </section>
  );
}

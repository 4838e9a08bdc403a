import { useRef } from "preact/hooks";
import type { ListView } from "../../shared/model/client";
import { Button, Menu, MenuHeading, MenuItem } from "../../shared/ui/base";
import { useEditableLists } from "../lists/useList";
import { useShortcuts } from "../shortcuts";

interface TriageBarProps {
  list: ListView | undefined;
  /** False while there is no paper to act on. */
  enabled: boolean;
  onPrevious(): void;
  onNext(): void;
  onSkip(): void;
  onSave(): void;
  onAdd(list: ListView): void;
  onNote(): void;
  onChooseList(id: string): void;
  onNewList(): void;
}

export function TriageBar(props: TriageBarProps) {
  const { list, enabled, onPrevious, onNext, onSkip, onSave, onNote } = props;
  const bar = useRef<HTMLElement>(null);
  // Whoever is asked for a list on pressing Add has not changed their mind about adding.
  const adding = useRef(false);
  const chooseList = () => bar.current?.querySelector<HTMLElement>("[aria-haspopup]")?.click();
  function onAdd() {
    if (list) return props.onAdd(list);
    chooseList();
    adding.current = true;
  }
  function onChoose(chosen: ListView) {
    props.onChooseList(chosen.id);
    if (adding.current) props.onAdd(chosen);
  }
  useShortcuts({
    j: onNext,
    k: onPrevious,
    ArrowRight: onNext,
    ArrowLeft: onPrevious,
    x: onSkip,
    s: onSave,
    l: onAdd,
    L: chooseList,
    n: onNote,
  });

  const key = (name: string) => (
    <span class="key-hint" aria-hidden="true">
      <kbd>{name}</kbd>
    </span>
  );
  return (
    <section ref={bar} class="triage-bar" aria-label="Triage actions">
      <Button icon="arrow-left" label="Previous" onClick={onPrevious}>
        {key("k")}
      </Button>
      <Button disabled={!enabled} onClick={onSkip}>
        Skip {key("x")}
      </Button>
      <Button icon="note" disabled={!enabled} onClick={onNote}>
        Note {key("n")}
      </Button>
      <Button icon="bookmark" disabled={!enabled} onClick={onSave}>
        Save {key("s")}
      </Button>
      <span class="split-button">
        <Button icon="list-add" disabled={!enabled} onClick={onAdd}>
          <span class="truncate">{list ? `Add to ${list.name}` : "Add to a list"}</span> {key("l")}
        </Button>
        <Menu
          icon="chevron-down"
          label="Choose the list"
          onOpen={() => {
            adding.current = false;
          }}
        >
          <Lists chosen={list?.id} onChoose={onChoose} />
          <MenuItem icon="plus" disabled={!enabled} onSelect={props.onNewList}>
            New list…
          </MenuItem>
        </Menu>
      </span>
      <Button variant="primary" disabled={!enabled} onClick={onNext}>
        Next {key("j")}
      </Button>
    </section>
  );
}

function Lists({
  chosen,
  onChoose,
}: {
  chosen: string | undefined;
  onChoose(list: ListView): void;
}) {
  const lists = useEditableLists();
  if (lists.length === 0) return null;
  return (
    <>
      <MenuHeading>Add papers to</MenuHeading>
      {lists.map((list) => (
        <MenuItem
          key={list.id}
          checked={list.id === chosen}
          hint={list.owner}
          onSelect={() => onChoose(list)}
        >
          {list.name}
        </MenuItem>
      ))}
      <hr />
    </>
  );
}

import { useRef } from "preact/hooks";
import type { ListView } from "../../store/client";
import { Button, Menu, MenuHeading, MenuItem } from "../../ui/base";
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
  onAdd(): void;
  onNote(): void;
  onChooseList(id: string): void;
}

export function TriageBar(props: TriageBarProps) {
  const { list, enabled, onPrevious, onNext, onSkip, onSave, onNote } = props;
  const bar = useRef<HTMLElement>(null);
  const chooseList = () => bar.current?.querySelector<HTMLElement>("[aria-haspopup]")?.click();
  const onAdd = list ? props.onAdd : chooseList;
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
        <Menu icon="chevron-down" label="Choose the list">
          <Lists chosen={list?.id} onChoose={props.onChooseList} />
        </Menu>
      </span>
      <Button variant="primary" disabled={!enabled} onClick={onNext}>
        Next {key("j")}
      </Button>
    </section>
  );
}

function Lists({ chosen, onChoose }: { chosen: string | undefined; onChoose(id: string): void }) {
  const lists = useEditableLists();
  return (
    <>
      <MenuHeading>
        {lists.length ? "The l key adds to" : "Make a list in the sidebar first"}
      </MenuHeading>
      {lists.map(({ id, name, owner }) => (
        <MenuItem key={id} checked={id === chosen} hint={owner} onSelect={() => onChoose(id)}>
          {name}
        </MenuItem>
      ))}
    </>
  );
}

import { useState } from "preact/hooks";
import type { Paper } from "../../../shared/model/rows";
import { Button } from "../../../shared/ui/base";
import { PaperByline } from "../../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../../shared/ui/paper/PaperTitle";
import { PaperFinder } from "../../search/PaperFinder";
import { Item } from "../Section";

interface PaperPickerProps {
  label: string;
  except?: Paper;
  onPick(paper: Paper): void;
}

export function PaperPicker({ label, except, onPick }: PaperPickerProps) {
  const [typed, setTyped] = useState("");

  function pick(paper: Paper) {
    setTyped("");
    onPick(paper);
  }

  return (
    <PaperFinder
      {...{ label, typed }}
      onType={setTyped}
      accepts={(hit) => hit.catalogue && hit.id !== except?.id}
      none="No paper in the catalogue matches."
    >
      {(hits) => (
        <ul class="items">
          {hits.map((hit) => (
            <Item
              key={hit.id}
              title={<PaperTitle paper={hit} />}
              detail={<PaperByline paper={hit} />}
            >
              <Button compact onClick={() => pick(hit)}>
                Pick
              </Button>
            </Item>
          ))}
        </ul>
      )}
    </PaperFinder>
  );
}

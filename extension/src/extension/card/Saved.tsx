import { useEffect, useRef } from "preact/hooks";
import { useQuery } from "../../shared/ui/base/hooks";
import { Loading } from "../../shared/ui/base/states";
import { Filing } from "../shell/Filing";

const SHOWN_MS = 8000;

interface Props {
  paperId: string;
  isNew: boolean;
  passive: boolean;
  onDone(): void;
}

/** The confirmation of a save. It goes by itself unless it is used. */
export function Saved({ onDone, ...props }: Props) {
  const holding = useQuery("holding", props.paperId);
  // Undo may take the paper off the device.
  const last = useRef(holding);
  last.current = holding ?? last.current;
  const isShown = Boolean(last.current);
  useEffect(() => {
    if (!isShown) return;
    const timer = setTimeout(onDone, SHOWN_MS);
    for (const type of ["keydown", "pointermove", "pointerdown"]) {
      addEventListener(type, () => clearTimeout(timer), { once: true, capture: true });
    }
  }, [isShown]);
  if (!last.current) return <Loading />;
  return <Filing {...props} holding={last.current} onUndone={onDone} />;
}

import "temml/dist/Temml-Local.css";
import "./text.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { lazyImport } from "./lazy-import";

const useTypesetter = lazyImport(() => import("./typeset"));

export function Formula({ tex, display = false }: { tex: string; display?: boolean }) {
  const element = useRef<HTMLSpanElement>(null);
  const typesetter = useTypesetter();
  useLayoutEffect(() => {
    if (!element.current) return;
    if (typesetter) typesetter.typeset(element.current, tex, display);
    else element.current.textContent = `$${tex}$`;
  }, [typesetter, tex, display]);
  return <span ref={element} class={display ? "formula formula-display" : "formula"} />;
}

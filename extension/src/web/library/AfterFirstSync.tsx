import type { ComponentChildren } from "preact";
import { Loading, useQuery } from "../../shared/ui/base";

/** Holds back "nothing here" during a first sync, when it would read as lost work. */
export function AfterFirstSync({ children }: { children: ComponentChildren }) {
  const status = useQuery("status");
  const arriving = !status || status.connection === "connecting" || status.progress;
  return arriving ? <Loading /> : children;
}

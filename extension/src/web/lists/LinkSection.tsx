import "./lists.css";
import type { ComponentChildren } from "preact";
import { Button, Notice } from "../../shared/ui/base";
import { CopyField } from "../forms/CopyField";

export type LinkKind = "public" | "calendar" | "bibliography";
export type Links = Record<LinkKind, string | null> & {
  suspended: LinkKind[];
  loopback_only: boolean;
  private_only: boolean;
};

interface LinkSectionProps {
  name: string;
  url: string | null;
  suspended: boolean;
  onChange?(on: boolean): void;
  children: ComponentChildren;
}

export function LinkSection({ name, url, suspended, onChange, children }: LinkSectionProps) {
  return (
    <section class="share-link stack">
      <div class="row">
        <h3 class="grow">{name}</h3>
        {onChange && (
          <Button compact variant={url ? "danger" : undefined} onClick={() => onChange(!url)}>
            {url ? "Revoke" : "Create"} {name}
          </Button>
        )}
      </div>
      <p class="muted small">
        {children} {!url && !onChange && "An owner can create one."}
      </p>
      {suspended && (
        <Notice tone="warning">
          Suspended: the server was restored from a backup, and cannot tell whether this had been
          revoked since.
        </Notice>
      )}
      {onChange && suspended && <Button onClick={() => onChange(true)}>Resume {name}</Button>}
      {url && <CopyField label={`Address of the ${name}`} value={url} />}
    </section>
  );
}

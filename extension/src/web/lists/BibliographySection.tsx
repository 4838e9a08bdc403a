import { useState } from "preact/hooks";
import { ConfirmDialog, Notice } from "../../shared/ui/base";
import { LinkSection, type Links } from "./LinkSection";

interface Props {
  links: Links;
  /** The team whose keys it has. */
  team?: string;
  onChange(on: boolean): void;
}

export function BibliographySection({ links, team, onChange }: Props) {
  const url = links.bibliography;
  const [revoking, setRevoking] = useState(false);
  return (
    <>
      <LinkSection
        name="live bibliography"
        url={url}
        suspended={links.suspended.includes("bibliography")}
        onChange={(on) => (on ? onChange(true) : setRevoking(true))}
      >
        Your own address for the current .bib file
        {team && `, with the same keys for everyone in ${team}`}. Anyone with it sees the citations,
        but no notes or tags.
      </LinkSection>
      {url && links.private_only && (
        <Notice tone="warning">
          <b>Overleaf cannot reach this address:</b> {new URL(url).hostname} is not on the public
          internet. It works for pandoc wherever you can open Postil. For Overleaf,{" "}
          <a href={new URL(url).pathname} download="references.bib">
            download the file
          </a>{" "}
          and upload it, or ask your admin for a public address.
        </Notice>
      )}
      {url && (
        <p class="muted small">
          {!links.private_only &&
            "In Overleaf, choose New file, then From external URL, and later Refresh. If it cannot fetch the file, a firewall may be in the way. "}
          Also as{" "}
          <a href={url.replace(/bib$/, "json")} target="_blank" rel="noreferrer">
            CSL-JSON
          </a>
          .
        </p>
      )}
      {revoking && (
        <ConfirmDialog
          title="Revoke this address?"
          action="Revoke"
          danger
          onConfirm={() => onChange(false)}
          onClose={() => setRevoking(false)}
        >
          <p>
            Manuscripts that use it can no longer refresh their bibliography. A new address will be
            a different one.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}

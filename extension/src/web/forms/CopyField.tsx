import { useState } from "preact/hooks";
import { Button, copyText, toastError } from "../../shared/ui/base";
import "./forms.css";

/** A link, an address or a token that the person will paste somewhere else. */
export function CopyField({ label, value }: { label: string; value: string }) {
  const [copied, setCopied] = useState<string>();
  return (
    <div class="copy-field">
      <input
        aria-label={label}
        value={value}
        readOnly
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button
        icon={copied === value ? "check" : "copy"}
        aria-live="polite"
        onClick={() => copyText(value).then(() => setCopied(value), toastError)}
      >
        {copied === value ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}

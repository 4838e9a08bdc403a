import { Field } from "../../../shared/ui/base";
import type { ImportOptions, Job } from "./jobs";

/** Under the names that the server reports. */
const ENCODINGS: Record<string, string> = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16": "Unicode (UTF-16)",
  cp1252: "Western European (Windows-1252)",
  "mac-roman": "Western European (Mac Roman)",
  cp1250: "Central European (Windows-1250)",
  "iso8859-2": "Central European (ISO-8859-2)",
  cp1257: "Baltic (Windows-1257)",
  cp1251: "Cyrillic (Windows-1251)",
  "koi8-r": "Cyrillic (KOI8-R)",
  cp1253: "Greek (Windows-1253)",
  cp1254: "Turkish (Windows-1254)",
  cp1255: "Hebrew (Windows-1255)",
  cp1256: "Arabic (Windows-1256)",
  cp874: "Thai (Windows-874)",
  cp1258: "Vietnamese (Windows-1258)",
  cp932: "Japanese (Shift JIS)",
  euc_jis_2004: "Japanese (EUC-JP)",
  gb18030: "Simplified Chinese (GB18030)",
  big5hkscs: "Traditional Chinese (Big5)",
  cp949: "Korean (EUC-KR)",
};

interface ChoicesProps {
  job: Job;
  options?: ImportOptions;
  /** Previews the file again. Without it, the choices are only stated. */
  onChange?(options: ImportOptions): void;
}

/** The encoding that was assumed, and whether removed things come back. */
export function Choices({ job, options = {}, onChange }: ChoicesProps) {
  const [assumed] = job.report.encodings;
  const encoding = options.encoding ?? assumed?.encoding;
  const examples = assumed?.examples.join(", ");
  const removed = Object.values(job.report.kinds).some((counts) => counts.removed);

  if (!onChange || job.state !== "previewed") {
    return encoding ? <p class="muted small">Read as {ENCODINGS[encoding] ?? encoding}.</p> : null;
  }
  return (
    <>
      {encoding && (
        <div class="setting-form">
          <Field
            label="Encoding"
            hint={examples && `If these words look wrong, choose another: ${examples}`}
          >
            <select
              value={encoding}
              onChange={(event) => onChange({ ...options, encoding: event.currentTarget.value })}
            >
              {Object.entries({ [encoding]: encoding, ...ENCODINGS }).map(([name, label]) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </select>
          </Field>
        </div>
      )}
      {(removed || options.restore) && (
        <label class="setting-switch small">
          <input
            type="checkbox"
            checked={Boolean(options.restore)}
            onChange={(event) => onChange({ ...options, restore: event.currentTarget.checked })}
          />
          Bring back what was removed in Postil
        </label>
      )}
    </>
  );
}

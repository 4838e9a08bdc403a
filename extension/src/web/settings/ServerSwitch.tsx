import { useEffect, useState } from "preact/hooks";

interface ServerSwitchProps {
  label: string;
  checked: boolean;
  /** Says whether the server took the change. */
  onChange(checked: boolean): Promise<boolean>;
}

/** A setting that lives on the server. It moves at once, and moves back if that fails. */
export function ServerSwitch({ label, checked, onChange }: ServerSwitchProps) {
  const [shown, setShown] = useState(checked);
  useEffect(() => setShown(checked), [checked]);

  async function change(wanted: boolean) {
    setShown(wanted);
    if (!(await onChange(wanted))) setShown(!wanted);
  }

  return (
    <label class="setting-switch">
      <input
        type="checkbox"
        checked={shown}
        onChange={(event) => change(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

import { useRef } from "preact/hooks";
import { Button, type ButtonProps } from "../../shared/ui/base/Button";

export function ChoosePdfs({
  onChosen,
  ...button
}: ButtonProps & { onChosen(files: File[]): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="upload" {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept="application/pdf,.pdf"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onChosen([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

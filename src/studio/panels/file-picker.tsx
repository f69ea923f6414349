import { type ComponentProps, type ReactNode, useRef } from "react";

interface FilePickerProps extends ComponentProps<"button"> {
  input: object;
  onPick(files: FileList): void;
}

/** A button that opens the browser's file dialog. */
export function FilePicker({ input, onPick, ...button }: FilePickerProps): ReactNode {
  const ref = useRef<HTMLInputElement>(null);
  return (
    <>
      <button {...button} type="button" onClick={() => ref.current?.click()} />
      <input
        {...input}
        ref={ref}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.length) onPick(target.files);
          // Picking the same file again must count as a change.
          target.value = "";
        }}
      />
    </>
  );
}

import { Armchair, FileArchive, FolderOpen } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { PROJECT_EXTENSION } from "../../project/extension.ts";
import { fromInput } from "../files/picked-files.ts";
import { openFiles, openSample } from "../state/file-actions.ts";

export function OpenButtons({ className }: { className?: string }): ReactNode {
  return (
    <>
      <Picker className={className} input={{ webkitdirectory: "" }}>
        <FolderOpen /> <span>Open folder</span>
      </Picker>
      <Picker className={className} input={{ accept: `.zip,${PROJECT_EXTENSION}` }}>
        <FileArchive /> <span>Open zip or project</span>
      </Picker>
    </>
  );
}

export function SampleButton({ className, children }: { className: string; children: string }): ReactNode {
  return (
    <button type="button" className={className} onClick={openSample}>
      <Armchair /> <span>{children}</span>
    </button>
  );
}

function Picker({
  className,
  input,
  children,
}: {
  className?: string;
  input: object;
  children: ReactNode;
}): ReactNode {
  const ref = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={className} onClick={() => ref.current?.click()}>
        {children}
      </button>
      <input
        {...input}
        ref={ref}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.length) void openFiles(fromInput(target.files));
          // Picking the same file again must count as a change.
          target.value = "";
        }}
      />
    </>
  );
}

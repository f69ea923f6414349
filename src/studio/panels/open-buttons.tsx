import { FileArchive, FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { PROJECT_EXTENSION } from "../../project/extension.ts";
import { fromInput } from "../files/picked-files.ts";
import { openFiles } from "../state/file-actions.ts";
import { FilePicker } from "./file-picker.tsx";

const open = (files: FileList): void => void openFiles(fromInput(files));

export function OpenButtons({ className }: { className?: string }): ReactNode {
  return (
    <>
      <FilePicker title="Open folder" onPick={open} className={className} input={{ webkitdirectory: "" }}>
        <FolderOpen /> <span>Open folder</span>
      </FilePicker>
      <FilePicker
        title="Open zip or project"
        onPick={open}
        className={className}
        input={{ accept: `.zip,.r3d,.sens,${PROJECT_EXTENSION}` }}
      >
        <FileArchive /> <span>Open zip or project</span>
      </FilePicker>
    </>
  );
}

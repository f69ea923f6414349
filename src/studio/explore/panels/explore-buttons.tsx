import { Dices, FileBox, FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { fromInput } from "../../files/picked-files.ts";
import { FilePicker } from "../../panels/file-picker.tsx";
import { exploreFiles, exploreNextRoom } from "../state/file-actions.ts";

const open = (files: FileList): void => void exploreFiles(fromInput(files));

export function RoomButton({ className, children }: { className: string; children: string }): ReactNode {
  return (
    <button type="button" className={className} onClick={exploreNextRoom}>
      <Dices /> <span>{children}</span>
    </button>
  );
}

export function PlaceButtons({ className }: { className?: string }): ReactNode {
  return (
    <>
      <FilePicker onPick={open} className={className} input={{ multiple: true }}>
        <FileBox /> <span>Open world or zip</span>
      </FilePicker>
      <FilePicker onPick={open} className={className} input={{ webkitdirectory: "" }}>
        <FolderOpen /> <span>Open folder</span>
      </FilePicker>
    </>
  );
}

import { Dices, FileBox, FolderOpen, Scan } from "lucide-react";
import type { ReactNode } from "react";
import { fromInput } from "../../files/picked-files.ts";
import { FilePicker } from "../../panels/file-picker.tsx";
import { selectSource, useStudio } from "../../state/store.ts";
import { exploreFiles, exploreNextRoom } from "../state/file-actions.ts";
import { explorePlace } from "../state/run-actions.ts";

const open = (files: FileList): void => void exploreFiles(fromInput(files));

export function RoomButton({ className, children }: { className: string; children: string }): ReactNode {
  return (
    <button type="button" className={className} title={children} onClick={exploreNextRoom}>
      <Dices /> <span>{children}</span>
    </button>
  );
}

export function PlaceButtons({ className }: { className?: string }): ReactNode {
  const capture = useStudio(selectSource);
  return (
    <>
      <FilePicker title="Open world or zip" onPick={open} className={className} input={{ multiple: true }}>
        <FileBox /> <span>Open world or zip</span>
      </FilePicker>
      <FilePicker title="Open folder" onPick={open} className={className} input={{ webkitdirectory: "" }}>
        <FolderOpen /> <span>Open folder</span>
      </FilePicker>
      {capture && (
        <button
          type="button"
          className={className}
          title={`Map ${capture.name}, as it is open there`}
          onClick={() => explorePlace({ name: capture.name, capture })}
        >
          <Scan /> <span>From Reconstruct</span>
        </button>
      )}
    </>
  );
}

import { Download, FolderOpen } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { SEGMENTER_MODEL } from "../../segmentation/segmenter-model.ts";
import { fromInput } from "../files/picked-files.ts";
import { FilePicker } from "../panels/file-picker.tsx";
import { Section } from "../panels/parts.tsx";
import { useCorrection } from "./correction-state.ts";
import { chooseSegmenter } from "./editor-session.ts";
import { cachedSegmenters } from "./segmenter-weights.ts";

const { name, megabytes } = SEGMENTER_MODEL;

/** What Add goes by. Nothing is downloaded until the button says so and is pressed. */
export function SegmenterPanel(): ReactNode {
  const segmenter = useCorrection(({ segmenter }) => segmenter);
  const [cached, setCached] = useState({ hub: false, own: false });
  // biome-ignore lint/correctness/useExhaustiveDependencies: loading a model fills the cache
  useEffect(() => void cachedSegmenters().then(setCached), [segmenter]);
  const offers = (choice: "hub" | "own"): boolean => cached[choice] || segmenter === choice;
  return (
    <Section title="Add by">
      <select
        aria-label="Add by"
        value={segmenter ?? ""}
        onChange={({ target }) => chooseSegmenter((target.value || undefined) as typeof segmenter)}
      >
        <option value="">Geometry</option>
        {offers("hub") && <option value="hub">{name}</option>}
        {offers("own") && <option value="own">Your segmenter</option>}
      </select>
      {!offers("hub") && (
        <>
          <p className="quiet">
            {name} also finds flat things, and things that touch. It comes from huggingface.co, once. Your
            pictures stay here.
          </p>
          <button type="button" onClick={() => chooseSegmenter("hub")}>
            <Download /> Download {megabytes} MB
          </button>
        </>
      )}
      <FilePicker input={{ webkitdirectory: "" }} onPick={(files) => chooseSegmenter(fromInput(files))}>
        <FolderOpen /> Load from a folder
      </FilePicker>
    </Section>
  );
}

import { Armchair, Signpost } from "lucide-react";
import type { ReactNode } from "react";
import { SAMPLE_KEYS, SAMPLE_ROOMS, type SampleKey } from "../../procedural/samples/catalogue.ts";
import { MenuButton, MenuItem } from "../panels/menu.tsx";
import { useStudio } from "../state/store.ts";
import { AVAILABILITY_LABELS } from "./sample-cards.tsx";
import { availabilityOf, showSample } from "./show-sample.ts";
import { startTour } from "./tour-state.ts";

export function SampleMenu({ className }: { className?: string }): ReactNode {
  const canTour = useStudio(({ shown, run }) => Boolean(shown?.objects.length && !run));
  const label = (
    <>
      <Armchair /> <span>Samples</span>
    </>
  );
  return (
    <MenuButton label={label} className={className} title="Samples">
      {SAMPLE_KEYS.map((key) => (
        <SampleItem key={key} sample={key} />
      ))}
      <hr />
      <MenuItem disabled={!canTour} onClick={startTour}>
        <Signpost /> Take the tour
      </MenuItem>
    </MenuButton>
  );
}

function SampleItem({ sample }: { sample: SampleKey }): ReactNode {
  const availability = useStudio((studio) => availabilityOf(sample, studio));
  return (
    <MenuItem disabled={availability === "none"} onClick={() => void showSample(sample)}>
      <Armchair /> {SAMPLE_ROOMS[sample].name} <small>{AVAILABILITY_LABELS[availability]}</small>
    </MenuItem>
  );
}

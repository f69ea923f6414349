import { Armchair, Cpu, Play } from "lucide-react";
import { type ReactNode, useId } from "react";
import { SAMPLE_KEYS, SAMPLE_ROOMS, type SampleKey } from "../../procedural/samples/catalogue.ts";
import { useStudio } from "../state/store.ts";
import { pictureUrl } from "./built-samples.ts";
import { availabilityOf, showSample } from "./show-sample.ts";

export const AVAILABILITY_LABELS = {
  finished: "Ready to view",
  live: "Runs on your GPU",
  none: "Needs WebGPU",
};

export function SampleCards(): ReactNode {
  return (
    <ul className="sample-cards" aria-label="Sample rooms">
      {SAMPLE_KEYS.map((key) => (
        <SampleCard key={key} sample={key} />
      ))}
    </ul>
  );
}

function SampleCard({ sample }: { sample: SampleKey }): ReactNode {
  const { name, about } = SAMPLE_ROOMS[sample];
  const availability = useStudio((studio) => availabilityOf(sample, studio));
  const picture = pictureUrl(sample);
  const id = useId();
  return (
    <li>
      <button
        type="button"
        className={`panel sample-card ${availability}`}
        aria-label={name}
        aria-describedby={`${id}-about ${id}-availability`}
        onClick={() => void showSample(sample)}
      >
        <span className="portrait">{picture ? <img src={picture} alt="" /> : <Armchair />}</span>
        <strong>{name}</strong>
        <span className="quiet" id={`${id}-about`}>
          {about}
        </span>
        <span className="availability" id={`${id}-availability`}>
          {availability === "finished" ? <Play /> : <Cpu />} {AVAILABILITY_LABELS[availability]}
        </span>
      </button>
    </li>
  );
}

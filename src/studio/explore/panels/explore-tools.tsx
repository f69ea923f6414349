import { Focus, Navigation2, Network, Route, Scissors, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { Legend } from "../../panels/legend.tsx";
import { Tool } from "../../panels/tool.tsx";
import { DEFICIT_RANGE, deficitRamp, EXPLORE_COLOURS, gainRamp } from "../colours.ts";
import { selectIsCapture, selectLive, selectOutcome, useExplore } from "../state/store.ts";
import { frameView, toggle, useExploreView } from "../state/view.ts";

const GAIN = { name: "Gain", ends: [0, "best"], colourAt: gainRamp };
const DEFICIT = { name: "Deficit", ends: DEFICIT_RANGE, colourAt: deficitRamp };
const SCAN = { name: "Would be filled", colour: EXPLORE_COLOURS.scan };
const GAP = { name: "Gap", colour: EXPLORE_COLOURS.gap };

export function ExploreTools(): ReactNode {
  const { map, agent, candidates, planes, cutAway, height } = useExploreView();
  const isCapture = useExplore(selectIsCapture);
  const showsGain = useExplore((explore) => Boolean(selectLive(explore)?.plan)) && candidates;
  const showsScans = useExplore((explore) => Boolean(selectOutcome(explore)?.nextScans)) && candidates;
  return (
    <div className="view-tools">
      <fieldset className="panel" aria-label="View">
        <Tool icon={Sparkles} name="Map" shortcut="G" on={map} onClick={() => toggle("map")} />
        <Tool icon={Route} name="Route" shortcut="R" on={agent} onClick={() => toggle("agent")} />
        <Tool
          icon={Navigation2}
          name={isCapture ? "Next scans" : "Candidates"}
          shortcut="C"
          on={candidates}
          onClick={() => toggle("candidates")}
        />
        <Tool icon={Network} name="Planes" shortcut="P" on={planes} onClick={() => toggle("planes")} />
        <span className="divider" />
        <Tool icon={Scissors} name="Cut away" shortcut="X" on={cutAway} onClick={() => toggle("cutAway")} />
        <input
          type="range"
          aria-label="Height shown"
          title="Show the map up to this height"
          min={0.05}
          max={1}
          step={0.01}
          value={height}
          onChange={({ target }) => useExploreView.setState({ height: target.valueAsNumber })}
          onPointerUp={({ currentTarget }) => currentTarget.blur()}
        />
        <span className="divider" />
        <Tool icon={Focus} name="Frame" shortcut="F" onClick={frameView} />
      </fieldset>
      {(planes || showsGain || showsScans) && (
        <div className="panel">
          <Legend
            ramps={[...(showsGain ? [GAIN] : []), ...(planes ? [DEFICIT] : [])]}
            items={[...(showsScans ? [SCAN] : []), ...(planes || showsScans ? [GAP] : [])]}
          />
        </div>
      )}
    </div>
  );
}

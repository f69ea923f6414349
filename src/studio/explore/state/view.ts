import { create } from "zustand";

export type ExploreLayer = "map" | "agent" | "candidates" | "planes" | "cutAway";

export interface ExploreView extends Record<ExploreLayer, boolean> {
  /** The share of the scene's height up to which the map is shown. */
  height: number;
  /** Of the next scans. */
  selectedScan?: number;
  /** Counts requests to frame the selected scan, or everything. */
  framings: number;
}

export const useExploreView = create<ExploreView>(() => ({
  map: true,
  agent: true,
  candidates: true,
  planes: true,
  cutAway: true,
  height: 1,
  framings: 0,
}));

const { setState } = useExploreView;

export const toggle = (layer: ExploreLayer): void => setState((view) => ({ [layer]: !view[layer] }));
export const frameView = (): void => setState(({ framings }) => ({ framings: framings + 1 }));
export const selectScan = (selectedScan?: number): void => setState({ selectedScan });

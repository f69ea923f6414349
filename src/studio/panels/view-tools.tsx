import { Aperture, Box, Focus, Grip, House, Orbit, Palette, Plane, Scissors, Video } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { COLOURINGS, type Colouring } from "../compare/colourings.ts";
import { EditTools } from "../editing/edit-tools.tsx";
import { PhotoBar } from "../frames/photo-bar.tsx";
import { selectCanCorrect, startCorrecting } from "../state/run-actions.ts";
import { type Shortcut, useShortcuts } from "../state/shortcuts.ts";
import { selectContent, useStudio } from "../state/store.ts";
import { frameSelection, navigateBy, select, toggleLayer, useView } from "../state/view.ts";
import { Legend } from "./legend.tsx";
import { MenuButton, MenuChoices } from "./menu.tsx";
import { Tool } from "./tool.tsx";

const LAYERS = [
  { layer: "objects", name: "Objects", shortcut: "O", icon: Box },
  { layer: "room", name: "Room", shortcut: "R", icon: House },
  { layer: "points", name: "Points", shortcut: "P", icon: Grip },
  { layer: "cameras", name: "Cameras", shortcut: "C", icon: Video },
] as const;
const COLOURING_KEYS = Object.keys(COLOURINGS) as Colouring[];

const colourBy = (colouring: Colouring): void => useView.setState({ colouring });
const toggleColouring = (): void => colourBy(useView.getState().colouring === "colour" ? "origin" : "colour");
const toggleFlying = (): void => navigateBy(useView.getState().navigation === "fly" ? "orbit" : "fly");
const toggleLookingThrough = (): void =>
  useView.setState(({ lookingThrough }) => ({ lookingThrough: !lookingThrough }));

const CAMERA_KEYS: Shortcut[] = [
  { keys: "Drag", name: "Orbit, or look round" },
  { keys: "Right-drag", name: "Pan" },
  { keys: "Scroll", name: "Zoom" },
  { keys: "W A S D", name: "Fly; faster with Shift" },
  { keys: "Q E", name: "Fly down or up" },
  { keys: "V", name: "Orbit or fly", run: toggleFlying },
  { keys: "F", name: "Frame the selection", run: frameSelection },
  { keys: "L", name: "Look through the current frame", run: toggleLookingThrough },
];
const VIEW_KEYS: Shortcut[] = [
  ...LAYERS.map(({ layer, name, shortcut }) => ({ keys: shortcut, name, run: () => toggleLayer(layer) })),
  { keys: "M", name: "Measured or generated", run: toggleColouring },
  { keys: "Shift+C", name: "Correct the masks", run: startCorrecting },
  { keys: "Escape", name: "Select nothing", run: () => select(undefined) },
];

/** Around the viewport: what is shown at the top, what edits at the left, and the camera at the right. */
export function ViewTools(): ReactNode {
  const view = useView();
  const hasShell = useStudio((studio) => Boolean(selectContent(studio).shell));
  const canCorrect = useStudio(selectCanCorrect);
  useShortcuts("Camera", CAMERA_KEYS);
  useShortcuts("View", VIEW_KEYS);
  const { legend } = COLOURINGS[view.colouring];
  return (
    <>
      <div className="view-tools">
        <fieldset className="panel" aria-label="View">
          {LAYERS.filter(({ layer }) => hasShell || layer !== "room").map(({ layer, ...tool }) => (
            <Tool key={layer} {...tool} on={view[layer]} onClick={() => toggleLayer(layer)} />
          ))}
          <span className="divider" />
          <ColouringMenu />
        </fieldset>
        {legend && (
          <div className="panel">
            <Legend {...legend} />
          </div>
        )}
      </div>
      <fieldset className="panel rail left" aria-label="Edit">
        <EditTools />
        {canCorrect && (
          <Tool icon={Scissors} name="Correct" shortcut="Shift+C" compact onClick={startCorrecting} />
        )}
      </fieldset>
      <fieldset className="panel rail right" aria-label="Navigate">
        <Tool
          icon={Orbit}
          name="Orbit"
          shortcut="V"
          compact
          on={view.navigation === "orbit"}
          onClick={() => navigateBy("orbit")}
        />
        <Tool
          icon={Plane}
          name="Fly"
          shortcut="V"
          compact
          on={view.navigation === "fly"}
          onClick={() => navigateBy("fly")}
        />
        <span className="divider" />
        <Tool icon={Focus} name="Frame" shortcut="F" compact onClick={frameSelection} />
        <Tool
          icon={Aperture}
          name="Look through"
          shortcut="L"
          compact
          on={view.lookingThrough}
          onClick={toggleLookingThrough}
        />
      </fieldset>
      {view.lookingThrough && <PhotoBar />}
    </>
  );
}

function ColouringMenu(): ReactNode {
  const colouring = useView(({ colouring }) => colouring);
  const obstacles = useStudio(
    useShallow((studio) => COLOURING_KEYS.map((key) => COLOURINGS[key].unavailable?.(studio))),
  );
  const choices = COLOURING_KEYS.map((value, i) => {
    const { name, hint } = COLOURINGS[value];
    return { value, name, hint: obstacles[i] ?? hint, disabled: Boolean(obstacles[i]) };
  });
  return (
    <MenuButton
      className="plain"
      aria-label={`Colour by: ${COLOURINGS[colouring].name}`}
      label={
        <>
          <Palette /> <span>{COLOURINGS[colouring].name}</span>
        </>
      }
    >
      <MenuChoices value={colouring} choices={choices} onChange={colourBy} />
    </MenuButton>
  );
}

import type { ReactNode } from "react";
import { PackChoice } from "../packs/pack-choice.tsx";
import { OpenButtons, SampleButton } from "./open-buttons.tsx";
import { Logo } from "./parts.tsx";
import { PresetSwitch } from "./run-settings.tsx";
import { WorkspaceSwitch } from "./workspace-switch.tsx";

export function Welcome(): ReactNode {
  return (
    <main className="page">
      <Masthead />
      <p className="lead">
        Turns a captured room into separate, complete, placed 3D objects. It runs in this tab, and nothing is
        uploaded.
      </p>
      <SampleButton className="primary large">Open the sample room</SampleButton>
      <div className="drop-card">
        <h2>Or drop a capture or a project here</h2>
        <p className="quiet">
          A folder or zip of pictures with poses: a Polycam, Record3D, Stray Scanner or 3D Scanner App export,
          Replica, ScanNet, ScanNet++, COLMAP, Nerfstudio and more. Drop your own models with it to have them
          placed.
        </p>
        <div className="row">
          <OpenButtons />
        </div>
      </div>
      <div className="row">
        <span className="quiet">Preset</span>
        <PresetSwitch />
        <span className="quiet">Model</span>
        <PackChoice />
      </div>
    </main>
  );
}

/** The top of either workspace's first page. */
export function Masthead(): ReactNode {
  return (
    <>
      <WorkspaceSwitch />
      <Logo size={56} />
      <h1>Roomwright</h1>
    </>
  );
}

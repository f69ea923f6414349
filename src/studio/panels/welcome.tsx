import "../demo/welcome.css";
import { FolderInput } from "lucide-react";
import type { ReactNode } from "react";
import { RecentWork } from "../autosave/recent-work.tsx";
import { SampleCards } from "../demo/sample-cards.tsx";
import { PackChoice } from "../packs/pack-choice.tsx";
import { useStudio } from "../state/store.ts";
import { NoWebGpu } from "./no-webgpu.tsx";
import { OpenButtons } from "./open-buttons.tsx";
import { Logo } from "./parts.tsx";
import { PresetSwitch } from "./run-settings.tsx";
import { WorkspaceSwitch } from "./workspace-switch.tsx";

export function Welcome(): ReactNode {
  const canCompute = useStudio(({ adapter }) => Boolean(adapter));
  return (
    <main className="page welcome">
      <header>
        <Logo size={26} />
        <h1>Roomwright</h1>
        <a href="./self-test.html">Test this GPU</a>
      </header>
      <WorkspaceSwitch />
      <div className="pitch">
        <h2>Turn a captured room into 3D objects</h2>
        <p className="lead">
          Every piece comes out separate, complete and in its place, and you can see how it got there. It all
          runs in this tab, and nothing is uploaded.
        </p>
      </div>
      <NoWebGpu />
      <RecentWork />
      <SampleCards />
      <div className="drop-card">
        <FolderInput />
        <div>
          <h2>Drop your own capture or project here</h2>
          <p className="quiet">
            A folder or zip from Polycam, Record3D, Stray Scanner, 3D Scanner App, Replica, ScanNet, COLMAP,
            Nerfstudio and more. Add your own models to have them placed.
          </p>
        </div>
        <div className="row">
          <OpenButtons />
        </div>
      </div>
      {canCompute && (
        <div className="row choices">
          <div className="row">
            <span className="quiet">Preset</span>
            <PresetSwitch />
          </div>
          <div className="row">
            <span className="quiet">Model</span>
            <PackChoice />
          </div>
        </div>
      )}
    </main>
  );
}

/** The top of Explore's first page. */
export function Masthead(): ReactNode {
  return (
    <>
      <WorkspaceSwitch />
      <Logo size={56} />
      <h1>Roomwright</h1>
    </>
  );
}

import type { ReactNode } from "react";
import { Masthead } from "../../panels/welcome.tsx";
import { PlaceButtons, RoomButton } from "./explore-buttons.tsx";
import { BudgetFields } from "./explore-settings.tsx";

export function ExploreWelcome(): ReactNode {
  return (
    <main className="page">
      <Masthead />
      <p className="lead">
        An agent explores a room by itself and maps it with Gaussians, guided by a graph of the room's planes.
      </p>
      <RoomButton className="primary large">Explore a procedural room</RoomButton>
      <div className="drop-card">
        <h2>Or drop a world or a capture here</h2>
        <p className="quiet">
          A world is a room or a house as a GLB, glTF, OBJ or PLY. A recorded capture is mapped as it is, and
          you are shown where to scan next.
        </p>
        <div className="row">
          <PlaceButtons />
        </div>
      </div>
      <div className="fields in-a-row">
        <BudgetFields />
      </div>
    </main>
  );
}

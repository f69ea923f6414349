/** Where a data set keeps part of a scene outside the scene's own folder. */
export interface Neighbours {
  /** A file at the top of the scene's folder that tells the data set. */
  marker: RegExp;
  /** From the scene's folder, given its name. */
  folder(scene: string): string;
  names: RegExp;
}

const HABITAT = /^(mesh_semantic\.ply|info_semantic\.json)$/;

/** The command adds these to a folder that it is given. A browser sees only what was dropped. */
export const NEIGHBOURS: readonly Neighbours[] = [
  { marker: /^traj\.txt$/, folder: () => "..", names: /^cam_params\.json$/ },
  {
    marker: /^traj\.txt$/,
    folder: (scene) => `../${scene.replace(/_?(\d+)$/, "_$1")}/habitat`,
    names: HABITAT,
  },
  { marker: /^traj_w_c\.txt$/, folder: () => "../habitat", names: HABITAT },
  { marker: /^traj_w_c\.txt$/, folder: () => "../../habitat", names: HABITAT },
  { marker: /^cameras\.npz$/, folder: (scene) => `../GTmesh/${scene}`, names: /^obj_\d+\.ply$/ },
  {
    marker: /^(pose_intrinsic_imu\.json|depth\.bin)$/,
    folder: () => "../scans",
    names: /^(mesh_aligned_0\.05\.ply|segments.*\.json)$/,
  },
  { marker: /^scene_camera.*\.json$/, folder: () => "../../models", names: /^obj_\d+\.ply$/ },
  { marker: /^scene_camera.*\.json$/, folder: () => "../../models_cad", names: /^obj_\d+\.ply$/ },
];

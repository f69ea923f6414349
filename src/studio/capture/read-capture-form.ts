import { AXES, type ImportOptions, importOptionsSchema } from "../../capture/check/import-options.ts";
import { type Box, boundsOf, boxCorners } from "../../geometry/box.ts";
import { type Mat4, mat4, transformPoints } from "../../geometry/transform.ts";
import type { Survey } from "../../pipeline/scene.ts";

const COMPLAINTS: Partial<Record<PropertyKey, string>> = {
  intrinsics: "Give all of fx, fy, cx and cy, with fx and fy above 0.",
  crop: "Each side of the crop box must run from a lower number to a higher one.",
  knownLength: "Give both lengths, above 0.",
};

/** The form shows lengths and the crop box as the view does. They are stored apart from any scale and any up. */
export function readCaptureForm(
  form: FormData,
  survey?: Survey,
): Omit<ImportOptions, "masks" | "depthModel"> {
  const text = (name: string): string | undefined => String(form.get(name) ?? "") || undefined;
  const numbers = (name: string): number[] | undefined => {
    const values = form.getAll(name);
    return values.some(Boolean) ? values.map((value) => (value ? Number(value) : Number.NaN)) : undefined;
  };
  const earlier = survey?.summary?.options;
  const [wasMeasured, wasReal] = earlier?.knownLength ?? [1, 1];
  const length = numbers("knownLength");
  const [min, max] = [numbers("cropMin"), numbers("cropMax")];
  const shown = survey && cropOnView(survey);
  const isSameCrop = String([min, max]) === String([shown?.min, shown?.max]);
  const { data, error } = importOptionsSchema.safeParse({
    folder: text("folder"),
    intrinsics: numbers("intrinsics"),
    poses: text("poses"),
    depthUnitsPerMetre: numbers("depthUnitsPerMetre")?.[0],
    depthIsRayLength: form.has("depthIsRayLength") || undefined,
    up: AXES[text("up") ?? ""],
    range: numbers("range")?.[0],
    knownLength: length && [(length[0] * wasMeasured) / wasReal, length[1]],
    crop:
      survey &&
      (min || max) &&
      (isSameCrop ? earlier?.crop : { min, max, boxFromCapture: sceneFromFiles(survey) }),
  });
  if (error)
    throw new Error(COMPLAINTS[error.issues[0].path[0]] ?? "The depth scale and the range must be above 0.");
  return data;
}

/** The box around the survey's crop box, in the scene frame, to a centimetre. */
export function cropOnView(survey: Survey): Box | undefined {
  const crop = survey.summary?.options.crop;
  if (!crop) return undefined;
  const sceneFromBox = mat4.multiply(
    sceneFromFiles(survey),
    mat4.inverse(crop.boxFromCapture ?? mat4.identity()),
  );
  return toCentimetres(boundsOf(transformPoints(boxCorners(crop), sceneFromBox)));
}

export function toCentimetres({ min, max }: Box): Box {
  const round = (corner: number[]): number[] => corner.map((value) => Math.round(value * 100) / 100 + 0);
  return { min: round(min), max: round(max) };
}

function sceneFromFiles({ sceneFromCapture, summary }: Survey): Mat4 {
  return mat4.uniformScale(sceneFromCapture, summary?.poseScale ?? 1);
}

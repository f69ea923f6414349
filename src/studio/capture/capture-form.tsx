import "./capture-form.css";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { POSE_CONVENTIONS } from "../../capture/capture-options.ts";
import { AXES } from "../../capture/check/import-options.ts";
import { DEPTH_MODELS, isDepthModelKey } from "../../depth/depth-models.ts";
import { isCached, obtainWeights } from "../../weights/weights.ts";
import type { Picked, SourceOptions } from "../engine/source.ts";
import { browserWeightsCache } from "../engine/weights-cache.ts";
import { countLabel } from "../panels/format.ts";
import { addModels, useModels } from "../state/models.ts";
import { requestOf, startRun } from "../state/run-actions.ts";
import { selectModels, selectSettings, selectSource, useStudio } from "../state/store.ts";
import { type CaptureFormRequest, showCaptureForm } from "./capture-form-state.ts";
import { CaptureChoice, Choice, CropRows, FolderChoice, Numbers, Row } from "./form-fields.tsx";
import { readCaptureForm } from "./read-capture-form.ts";
import { withNewOptions } from "./with-new-options.ts";

const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();
const close = (): void => showCaptureForm(undefined);

/** Every option of a capture, or only the one that it cannot be opened without. */
export default function CaptureForm({ source, survey, question }: CaptureFormRequest): ReactNode {
  const { options = {} } = source;
  const [masks, setMasks] = useState(options.masks);
  const [ownModel, setOwnModel] = useState(
    typeof options.depthModel === "object" ? options.depthModel : undefined,
  );
  const [problem, setProblem] = useState<string>();
  const [download, fraction] = useDownload();
  const unsaved = useStudio(({ unsaved, autosaved }) => (autosaved ? 0 : unsaved.length));
  const models = useModels();
  const picked = "files" in source ? source : undefined;
  const summary = survey?.summary;
  const lacksDepth = options.depthModel || (summary && !summary.depthUnitsPerMetre && summary.estimatedBy);
  const shows = (option: string, usually: unknown): boolean =>
    question ? question.option === option : Boolean(usually);

  const apply = async (form: FormData): Promise<void> => {
    const read = readCaptureForm(form, survey);
    const chosen = String(form.get("depthModel"));
    const key = isDepthModelKey(chosen) ? chosen : undefined;
    if (key) await download(key);
    const depthModel = key ?? ownModel;
    const next = withNewOptions(
      source,
      question
        ? { ...options, [question.option]: { ...read, depthModel }[question.option] }
        : { ...read, masks, depthModel },
    );
    const studio = useStudio.getState();
    const isOnView = selectSource(studio) === source;
    if (isOnView && next.options?.folder !== options.folder) useStudio.setState({ draft: undefined });
    if (isOnView) addModels(next, models);
    close();
    void startRun(requestOf(next, selectSettings(studio), isOnView ? selectModels(studio) : undefined));
  };

  return (
    <dialog
      className="panel capture-form"
      ref={showModal}
      onClose={close}
      aria-labelledby="capture-form-title"
    >
      <h2 id="capture-form-title">{question ? `Opening ${source.name}` : "Capture options"}</h2>
      <p className="quiet">{question?.message ?? "What you leave empty is worked out from the files."}</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          apply(new FormData(event.currentTarget)).catch(({ message }: Error) => setProblem(message));
        }}
      >
        {picked && shows("folder", options.folder) && (
          <Row name="Capture">
            <CaptureChoice picked={picked} value={options.folder} />
          </Row>
        )}
        {shows("intrinsics", picked) && (
          <Row name="Intrinsics" hint="In the colour images' pixels.">
            <Numbers
              name="intrinsics"
              labels={["fx", "fy", "cx", "cy"]}
              values={options.intrinsics}
              required={Boolean(question)}
            />
          </Row>
        )}
        {shows("depthModel", lacksDepth) && (
          <DepthModelRows options={options} own={ownModel} onOwn={setOwnModel} />
        )}
        {picked && !question && (
          <>
            <Row name="Masks">
              <FolderChoice label="Choose a folder" picked={masks} onChange={setMasks} />
            </Row>
            <Row name="Poses">
              <Choice
                name="poses"
                label="Pose convention"
                choices={POSE_CONVENTIONS}
                value={options.poses}
                automatic="Automatic"
              />
            </Row>
            {!lacksDepth && (
              <Row name="Depth scale" hint="Units a metre: 1000 for millimetres.">
                <Numbers
                  name="depthUnitsPerMetre"
                  labels={["Depth units a metre"]}
                  values={[options.depthUnitsPerMetre]}
                  placeholder={`${summary?.depthUnitsPerMetre ?? ""}`}
                />
                <label>
                  <input type="checkbox" name="depthIsRayLength" defaultChecked={options.depthIsRayLength} />
                  Along the ray
                </label>
              </Row>
            )}
          </>
        )}
        {!question && <SceneRows options={options} survey={survey} />}
        {problem && <p role="alert">{problem}</p>}
        {fraction !== undefined && <progress value={fraction} aria-label="Download" />}
        {unsaved > 0 && (
          <p className="note">
            The new result will replace {countLabel(unsaved, "result")} that you have not saved as a project.
          </p>
        )}
        <div className="row">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={fraction !== undefined}>
            {question ? "Open" : "Apply and run"}
          </button>
        </div>
      </form>
    </dialog>
  );
}

function SceneRows({
  options,
  survey,
}: Pick<CaptureFormRequest, "survey"> & { options: SourceOptions }): ReactNode {
  const real = options.knownLength?.[1];
  const up = Object.keys(AXES).find((axis) => String(AXES[axis]) === String(options.up));
  return (
    <>
      <Row name="Known length" hint="In metres. Select an object to see its size.">
        <Numbers
          name="knownLength"
          labels={["Measures now", "Is really"]}
          values={survey?.summary ? [real, real] : options.knownLength}
        />
      </Row>
      <Row name="Up">
        <Choice name="up" label="Up" choices={Object.keys(AXES)} value={up} automatic="Automatic" />
      </Row>
      <Row name="Range">
        <Numbers name="range" labels={["Metres from the camera"]} values={[options.range]} />
      </Row>
      {survey?.summary && <CropRows survey={survey} />}
    </>
  );
}

function DepthModelRows({
  options,
  own,
  onOwn,
}: {
  options: SourceOptions;
  own?: Picked;
  onOwn(picked?: Picked): void;
}): ReactNode {
  return (
    <>
      {!own && (
        <Row
          name="Depth model"
          hint="It is downloaded from huggingface.co once, and kept. Your pictures stay here."
        >
          <select name="depthModel" aria-label="Depth model" defaultValue={String(options.depthModel)}>
            {Object.entries(DEPTH_MODELS).map(([key, { name, megabytes }]) => (
              <option key={key} value={key}>
                {name}, {megabytes} MB
              </option>
            ))}
          </select>
        </Row>
      )}
      <Row name={own ? "Depth model" : "Or your copy"}>
        <FolderChoice label="Choose the model's folder" picked={own} onChange={onOwn} />
      </Row>
    </>
  );
}

/** Closing the form stops it. */
function useDownload(): [(key: keyof typeof DEPTH_MODELS) => Promise<void>, fraction?: number] {
  const [fraction, onProgress] = useState<number>();
  const controller = useRef<AbortController>(undefined);
  useEffect(() => () => controller.current?.abort(), []);
  const download = async (key: keyof typeof DEPTH_MODELS): Promise<void> => {
    if (await isCached(DEPTH_MODELS[key], browserWeightsCache)) return;
    controller.current = new AbortController();
    const { signal } = controller.current;
    onProgress(0);
    await obtainWeights(DEPTH_MODELS[key], browserWeightsCache, { signal, onProgress }).finally(() =>
      onProgress(undefined),
    );
    signal.throwIfAborted();
  };
  return [download, fraction];
}

import { decodeImage } from "../../src/studio/engine/decode-image.ts";
import { compareProviders } from "./compare-providers.ts";
import { generateWatched, loadStrictly, runPasses } from "./run-converted-pack.ts";

Object.assign(window, { compareProviders, decodeImage, generateWatched, loadStrictly, runPasses });

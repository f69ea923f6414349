import { decodeImage } from "../../src/studio/engine/decode-image.ts";
import { compareProviders } from "./compare-providers.ts";
import { runConvertedPack, runPasses } from "./run-converted-pack.ts";

Object.assign(window, { compareProviders, decodeImage, runConvertedPack, runPasses });

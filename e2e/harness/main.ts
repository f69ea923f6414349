import { decodeImage } from "../../src/studio/engine/decode-image.ts";
import { compareProviders } from "./compare-providers.ts";

Object.assign(window, { compareProviders, decodeImage });

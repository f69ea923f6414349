// Apart from the format's code, so that the studio's first screen does not load a zip library.
export const PROJECT_EXTENSION = ".roomwright";

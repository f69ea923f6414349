/** For zip.js's writer. A fixed date makes equal contents equal files. */
export const ZIP_OPTIONS = {
  useWebWorkers: false,
  extendedTimestamp: false,
  lastModDate: new Date(1980, 0, 1),
};

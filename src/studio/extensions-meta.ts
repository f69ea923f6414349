/** The name of the meta tag in which the command that serves the page lists the user's extensions. */
export const EXTENSIONS_META = "roomwright-extensions";

import { createContext, use } from "react";
import { type Content, EMPTY_PREVIEW } from "../state/preview.ts";

export const ContentContext = createContext<Content>(EMPTY_PREVIEW);

/** The scene that this canvas draws: the one on view, or the one beside it. */
export const useContent = (): Content => use(ContentContext);

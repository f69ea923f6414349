/** An edit that makes no sense where the user made it. Nothing has changed, and the message says what to do. */
export class EditError extends Error {
  override name = "EditError";
}

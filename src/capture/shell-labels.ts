/** As Replica, ScanNet and ScanNet++ name them, with or without a number. */
const SHELL_LABEL =
  /^((shower )?walls?|floors?|(suspended |fake )?ceilings?|(ceiling )?beams?|pillar|column|windows?|(window|door) ?(frame|sill)|(window )?blinds?|curtains?|rug|carpet|vent|wall plug|power socket|(light )?switch|non plane|anonymize (text|picture))( ?\d+)?$/;

/** Whether an instance of this name is part of the room, and no object in it. */
export function isShellLabel(name: string): boolean {
  return SHELL_LABEL.test(
    name
      .toLowerCase()
      .replace(/[-_.\s]+/g, " ")
      .trim(),
  );
}

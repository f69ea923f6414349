/** What is known of the masks' ids. Each repair brings it up to date. */
export interface Instances {
  names: Record<number, string>;
  notes: string[];
}

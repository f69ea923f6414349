import type { Gap } from "../../inspection/layout/displacement.ts";

export function lengthLabel(metres: number): string {
  if (metres >= 0.9995) return `${metres.toFixed(2)} m`;
  return `${(metres * 1000).toFixed(metres < 0.00995 ? 1 : 0)} mm`;
}

/** Such as "250 mm, 30° and 20% in size", without what rounds to nothing. */
export function gapLabel({ metres, degrees, scale }: Gap): string {
  const short = (value: number): number => Number(value.toFixed(value < 10 ? 1 : 0));
  const [turn, growth] = [short(degrees), short(Math.abs(100 * (scale - 1)))];
  const parts = [lengthLabel(metres), turn > 0 && `${turn}°`, growth > 0 && `${growth}% in size`];
  return new Intl.ListFormat("en-GB").format(parts.filter((part) => part !== false));
}

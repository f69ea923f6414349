import type { Figures } from "./exploration.ts";

/** Each figure's name, the factor from our unit to the one shown, its decimals, and that unit. */
export const FIGURE_FORMATS: Record<
  keyof Figures,
  [name: string, factor: number, decimals: number, unit: string]
> = {
  coverage: ["Coverage at 5 cm", 100, 1, "%"],
  accuracy: ["Accuracy, all Gaussians", 100, 2, "cm"],
  accuracyByPaper: ["Accuracy, paper's protocol", 100, 2, "cm"],
  completion: ["Completion", 100, 2, "cm"],
  psnr: ["PSNR", 1, 1, "dB"],
  ssim: ["SSIM", 1, 3, ""],
  depthError: ["Depth error", 100, 2, "cm"],
  clearance: ["Nearest approach", 1, 2, "m"],
};

/** The figures that there are, for people. */
export function figureFacts(figures: Partial<Figures>): [name: string, value: string][] {
  return Object.entries(FIGURE_FORMATS).flatMap(([key, [name, factor, decimals, unit]]) => {
    const value = figures[key as keyof Figures];
    return value === undefined ? [] : [[name, `${(value * factor).toFixed(decimals)} ${unit}`.trim()]];
  });
}

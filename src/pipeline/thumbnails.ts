import { z } from "zod";

/** A small picture of a frame: sRGB and alpha, row by row. */
export const thumbnailSchema = z
  .object({ width: z.int().positive(), height: z.int().positive(), pixels: z.instanceof(Uint8Array) })
  .refine(({ width, height, pixels }) => pixels.length === width * height * 4);

export type Thumbnail = z.output<typeof thumbnailSchema>;

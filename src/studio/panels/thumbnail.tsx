import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";
import { selectContent, useStudio } from "../state/store.ts";

export interface RgbaImage {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Any picture that is at hand as pixels. CSS gives its size. */
export function Picture({ image, ...canvas }: { image: RgbaImage } & ComponentProps<"canvas">): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height, pixels } = image;
  useEffect(() => {
    // A canvas in ordinary memory, since hundreds on the GPU would each be a layer to composite.
    const context = ref.current?.getContext("2d", { willReadFrequently: true });
    context?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  }, [width, height, pixels]);
  return <canvas ref={ref} width={width} height={height} {...canvas} />;
}

interface ThumbnailProps {
  /** A position in `Survey.views`. */
  frame: number;
  /** Of a ring around it. */
  colour?: string;
  /** A word in its corner, such as "Anchor". */
  badge?: string;
  /** The part to show, in the camera's pixels. */
  crop?: readonly [left: number, top: number, width: number, height: number];
  /** Drawn over the picture, which is their containing block. */
  children?: ReactNode;
}

/** A frame of the capture on view, as wide as its container. */
export function Thumbnail({ frame, colour, badge, crop, children }: ThumbnailProps): ReactNode {
  const view = useStudio((studio) => selectContent(studio).survey?.views[frame]);
  if (!view) return null;
  const { camera, name, thumbnail } = view;
  const [left, top, width, height] = crop ?? [0, 0, camera.width, camera.height];
  const place = {
    left: `${(-100 * left) / width}%`,
    top: `${(-100 * top) / height}%`,
    width: `${(100 * camera.width) / width}%`,
    height: `${(100 * camera.height) / height}%`,
  };
  return (
    <span className="thumbnail" style={{ aspectRatio: width / height, outlineColor: colour }} title={name}>
      {thumbnail && <Picture image={thumbnail} style={place} aria-hidden />}
      {children}
      {badge && (
        <span className="badge" style={{ borderColor: colour }}>
          {badge}
        </span>
      )}
    </span>
  );
}

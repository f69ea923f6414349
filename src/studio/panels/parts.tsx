import { type ReactNode, useId } from "react";
import logo from "../logo.svg";

export function Logo({ size }: { size: number }): ReactNode {
  return <img src={logo} alt="" width={size} height={size} />;
}

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        <span className="quiet">{aside}</span>
      </header>
      {children}
    </section>
  );
}

/** A row of a `<dl>`. */
export function Fact({
  name,
  swatch,
  children,
}: {
  name: string;
  swatch?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div>
      <dt>
        {swatch && <Swatch colour={swatch} />}
        {name}
      </dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Swatch({ colour }: { colour: string }): ReactNode {
  return <span className="swatch" style={{ background: colour }} />;
}

import { CopyPlus, X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Model } from "../engine/model.ts";
import { nextInstance, problemOf } from "../state/assignment.ts";
import { assignModel, removeModel } from "../state/models.ts";
import { select } from "../state/view.ts";

interface ModelRowProps {
  model: Model;
  all: Model[];
  instances: Map<number, string>;
}

/** A model, and a choice of instance for each of its copies. */
export function ModelRow({ model, all, instances }: ModelRowProps): ReactNode {
  const { name, ids } = model;
  const problem = problemOf(model, all);
  const next = ids.length > 0 ? nextInstance(model, all, instances) : undefined;
  const options = [...new Set([...instances.keys(), ...ids])];
  const assign = (copy: number, id: number): void => {
    assignModel(model, [...new Set(ids.toSpliced(copy, 1, id).filter(Boolean))]);
    // Its points light up, which is how an instance with no name is recognised.
    select(id || undefined);
  };
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => void row.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <li ref={row}>
      <div>
        <span title={name}>{name}</span>
        {next && (
          <RowButton label={`Add a copy of ${name}`} onClick={() => assign(ids.length, next)}>
            <CopyPlus />
          </RowButton>
        )}
        <RowButton label={`Remove ${name}`} onClick={() => removeModel(model)}>
          <X />
        </RowButton>
      </div>
      {(ids.length > 0 ? ids : [0]).map((id, copy) => (
        <select
          // biome-ignore lint/suspicious/noArrayIndexKey: a copy keeps the focus when its instance changes
          key={copy}
          aria-label={`Instance of ${name}${copy > 0 ? `, copy ${copy + 1}` : ""}`}
          value={id}
          onChange={({ target }) => assign(copy, Number(target.value))}
        >
          <option value={0}>No instance</option>
          {options.map((option) => (
            <option key={option} value={option}>
              {instances.get(option) ? `${instances.get(option)} (${option})` : `Object ${option}`}
            </option>
          ))}
        </select>
      ))}
      {problem && <p className="problem">{problem}</p>}
    </li>
  );
}

function RowButton({ label, ...button }: { label: string; onClick(): void; children: ReactNode }): ReactNode {
  return <button {...button} type="button" className="plain" title={label} aria-label={label} />;
}

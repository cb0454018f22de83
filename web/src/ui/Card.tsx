import { useId, type ReactNode } from "react";

interface Props {
  title: string;
  level?: 2 | 3;
  /** Beside the title. */
  note?: ReactNode;
  actions?: ReactNode;
  /** The content reaches the card's edges. */
  flush?: boolean;
  children: ReactNode;
}

/** A titled box. */
export function Card({ title, level = 2, note, actions, flush, children }: Props) {
  const id = useId();
  const Heading = `h${level}` as const;
  return (
    <section className="card" role="group" aria-labelledby={id}>
      <header className="card-header">
        <div className="row grow">
          <Heading id={id}>{title}</Heading>
          {note && <span className="muted small">{note}</span>}
        </div>
        {actions}
      </header>
      <div className={flush ? "card-flush" : "card-body"}>{children}</div>
    </section>
  );
}

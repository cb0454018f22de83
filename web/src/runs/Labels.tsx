import { Link } from "react-router";
import { Text } from "../content/Text";

export interface Label {
  name: string;
  value: string;
}

/** A label as the address holds it. A name has no `=`. */
export function labelText({ name, value }: Label): string {
  return `${name}=${value}`;
}

export function readLabel(text: string): Label {
  const [name = "", ...value] = text.split("=");
  return { name, value: value.join("=") };
}

/** A run's labels, each of which leads to the runs that have it. */
export function Labels({ labels }: { labels: Label[] }) {
  if (labels.length === 0) return null;
  return (
    <span className="row snug labels">
      {labels.map((label) => (
        <Link key={label.name} to={`/runs?label=${encodeURIComponent(labelText(label))}`}>
          <span className="muted">{label.name}</span> <Text>{label.value}</Text>
        </Link>
      ))}
    </span>
  );
}

import type { NotificationType } from "../api/generated";
import { Checkbox } from "../ui/Field";

export const typeNames: Record<NotificationType, string> = {
  INBOX_ADDED: "Entered an inbox",
  INBOX_REMINDED: "Reminder",
  REVIEW_CLOSED: "Review closed",
  RUN_STARTED: "Run started",
  RUN_SUCCEEDED: "Run succeeded",
  RUN_FAILED: "Run failed",
  RUN_CANCELED: "Run canceled",
  RUN_STUCK: "Run stuck",
};

const allTypes = Object.keys(typeNames) as NotificationType[];

export function TypeBadges({ types }: { types: NotificationType[] }) {
  return allTypes
    .filter((type) => types.includes(type))
    .map((type) => (
      <span key={type} className="badge neutral">
        {typeNames[type]}
      </span>
    ));
}

export function TypesField({ legend, initial }: { legend: string; initial: NotificationType[] }) {
  return (
    <fieldset className="field">
      <legend>{legend}</legend>
      <div className="checkbox-grid">
        {allTypes.map((type) => (
          <Checkbox
            key={type}
            label={typeNames[type]}
            name="types"
            value={type}
            defaultChecked={initial.includes(type)}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function typesOf(form: FormData): NotificationType[] {
  return form.getAll("types") as NotificationType[];
}

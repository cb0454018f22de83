import { Check, Copy } from "lucide-react";
import { useState } from "react";

/** Absent where the browser offers no clipboard, as over plain HTTP. */
export function CopyButton({ text, name }: { text: string; name: string }) {
  const [outcome, setOutcome] = useState<"Copied" | "Not copied">();
  if (!isSecureContext) return null;
  const copy = () => {
    navigator.clipboard.writeText(text).then(
      () => setOutcome("Copied"),
      () => setOutcome("Not copied"),
    );
  };
  return (
    <button type="button" className="button" onClick={copy} onBlur={() => setOutcome(undefined)}>
      {outcome === "Copied" ? <Check /> : <Copy />}
      <span aria-live="polite">{outcome ?? name}</span>
    </button>
  );
}

import { FoldVertical, UnfoldVertical } from "lucide-react";

interface Props {
  /** What folds, as in "Fold all". */
  what: string;
  folded: boolean;
  onChange: (folded: boolean) => void;
}

export function FoldButton({ what, folded, onChange }: Props) {
  return (
    <button type="button" className="button quiet small" onClick={() => onChange(!folded)}>
      {folded ? <UnfoldVertical /> : <FoldVertical />} {folded ? "Unfold" : "Fold"} {what}
    </button>
  );
}

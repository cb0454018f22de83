import { Download as DownloadIcon } from "lucide-react";

/** Saves a text that the page already has, as a file. */
export function Download({ text, file, children }: { text: string; file: string; children: string }) {
  const save = () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = file;
    link.click();
    URL.revokeObjectURL(link.href);
  };
  return (
    <button type="button" className="button" onClick={save}>
      <DownloadIcon />
      {children}
    </button>
  );
}

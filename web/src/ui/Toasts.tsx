import { CircleCheck } from "lucide-react";
import { createContext, useEffect, useState, type ReactNode } from "react";
import { useProvided } from "./useProvided";

const ToastContext = createContext<((toast: { text: string }) => void) | null>(null);

/** Confirms an action briefly, on the screen and to a screen reader. */
export function useToast(): (text: string) => void {
  const show = useProvided(ToastContext);
  return (text) => show({ text });
}

export function Toasts({ children }: { children: ReactNode }) {
  const [toast, setToast] = useState<{ text: string }>();
  useEffect(() => {
    const timer = setTimeout(() => setToast(undefined), 4000);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <ToastContext value={setToast}>
      {children}
      <div className="toasts" role="status">
        {toast && (
          <p>
            <CircleCheck /> {toast.text}
          </p>
        )}
      </div>
    </ToastContext>
  );
}

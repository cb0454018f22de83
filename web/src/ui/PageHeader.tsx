import { ChevronLeft } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { Link } from "react-router";
import { spelled } from "../content/hidden";
import { Text } from "../content/Text";
import { withLastFilters } from "./lastFilters";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${spelled(title)} · Quorate`;
  }, [title]);
}

interface Props {
  title: string;
  back?: readonly [path: string, name: string];
  badges?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ title, back, badges, actions, children }: Props) {
  useTitle(title);
  return (
    <header className="page-header">
      <div className="grow">
        {back && (
          <Link className="back" to={withLastFilters(back[0])}>
            <ChevronLeft />
            {back[1]}
          </Link>
        )}
        <div className="row">
          <h1>
            <Text>{title}</Text>
          </h1>
          {badges}
        </div>
        {children && <p className="facts">{children}</p>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </header>
  );
}

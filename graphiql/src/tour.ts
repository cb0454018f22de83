export interface Tab {
  query: string;
  variables: string;
  headers: string;
}

/** Vite puts the tabs here; see tour/build.ts. */
declare const TOUR: Tab[];

export const tour = TOUR;

/** Such as "1 game" or "2 games". */
export const count = (number: number, noun: string) =>
  `${number} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (value: number | null) => (value === null ? "–" : `${Math.round(value)}%`);

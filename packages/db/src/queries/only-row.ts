/** The row of a query that cannot come back empty unless the lab's own records are broken. */
export function onlyRow<Row>(rows: readonly Row[], what: string): Row {
  const [row] = rows;
  if (row === undefined) throw new Error(`The database has no ${what}`);
  return row;
}

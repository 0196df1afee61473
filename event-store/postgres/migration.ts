/**
 * One change to the tables that are not views. Migrations run once, in the order of their names
 * (`feature-001-what`), and a released one is never edited.
 */
export interface Migration {
  name: string;
  sql: string;
}

/** Keys that no variable can have. */
const CWD = " cwd";
export const POSITIONALS = "@";

/** The folder and variables of one shell. A value is a list, as arrays are; undefined means that it is unknown. */
export class Scope {
  private readonly own = new Map<string, string[] | undefined>();

  constructor(private readonly parent?: Scope) {}

  get cwd(): string | undefined {
    return this.get(CWD)?.[0];
  }

  moveTo(folder: string | undefined): void {
    this.set("OLDPWD", this.get(CWD));
    for (const name of [CWD, "PWD"]) this.set(name, folder);
  }

  has(name: string): boolean {
    return this.own.has(name) || this.parent?.has(name) === true;
  }

  get(name: string): string[] | undefined {
    return this.own.has(name) ? this.own.get(name) : this.parent?.get(name);
  }

  set(name: string, value: string | string[] | undefined): void {
    this.own.set(name, typeof value === "string" ? [value] : value);
  }

  /** Runs code that may or may not run: whatever it sets is unknown afterwards. */
  perhaps(branches: ((scope: Scope) => unknown)[]): void {
    const scopes = branches.map((branch) => {
      const scope = new Scope(this);
      branch(scope);
      return scope;
    });
    for (const scope of scopes) {
      for (const [name, value] of scope.own) {
        if (value?.length !== 1 || value[0] !== this.get(name)?.[0]) this.set(name, undefined);
      }
    }
  }
}

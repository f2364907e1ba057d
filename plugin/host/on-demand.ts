import type { Child } from "../../hook-bridge/host/child";

/** A process that the first call starts, and so does the first after it has ended or failed to start. */
export class OnDemand {
  private current: Promise<Child> | undefined;

  constructor(
    private readonly start: () => Promise<Child>,
    /** Hears of an end that was not asked for. */
    private readonly onDeath: (why: string) => void = () => undefined,
  ) {}

  async call(method: string, args: unknown[]): Promise<unknown> {
    return (await (this.current ??= this.started())).call(method, args);
  }

  /** The calls that were made before this are still answered. */
  end(): void {
    this.current?.then(
      (child) => child.end(),
      () => undefined,
    );
    this.current = undefined;
  }

  private started(): Promise<Child> {
    const starting = this.start();
    starting.then(
      async ({ ended }) => {
        const why = await ended;
        if (this.forget(starting)) this.onDeath(why);
      },
      () => this.forget(starting),
    );
    return starting;
  }

  private forget(child: Promise<Child>): boolean {
    if (this.current !== child) return false;
    this.current = undefined;
    return true;
  }
}

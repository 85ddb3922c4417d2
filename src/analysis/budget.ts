export class OutOfSteps extends Error {}

/** A limit on work that counts steps and not time, so that every machine decides the same questions. */
export class Budget {
  private left: number;

  constructor(steps: number) {
    this.left = steps;
  }

  get remaining(): number {
    return Math.max(0, this.left);
  }

  spend(steps: number = 1): void {
    this.left -= steps;
    if (this.left < 0) throw new OutOfSteps();
  }
}

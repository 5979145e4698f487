import { error, Vec3 } from "cc";
import { toNumbers } from "./convert";
import type { FxValue } from "./convert";
import type { Clip, Definition, Parameter } from "./definition";
import type { Assignment } from "./play";
import { named } from "./values";

/** Checks what a game passes to a component. Whatever is wrong is logged, and gives no result. */
export class Arguments {
  private readonly definition: Definition;
  private readonly said = new Set<string>();

  constructor(definition: Definition) {
    this.definition = definition;
  }

  clip(name: string): Clip | undefined {
    return this.lookUp(this.definition.clips, name, "clip");
  }

  parameter(name: string): Parameter | undefined {
    return this.lookUp(this.definition.parameters, name, "per-actor parameter");
  }

  assignment(name: string, given: FxValue): Assignment | undefined {
    const parameter = this.parameter(name);
    if (!parameter) return undefined;
    const count = parameter.initial.length;
    // A point in the world is a Vec3 in this engine, also in 2D.
    const value = toNumbers(given, count).slice(0, given instanceof Vec3 ? count : undefined);
    if (value.length === count && value.every(Number.isFinite)) return { parameter, value };
    this.report(`"${name}" takes a finite ${["number", "Vec2", "Vec3", "Color"][count - 1]}.`);
    return undefined;
  }

  overrides(given: Partial<Record<string, FxValue>>): Assignment[] | undefined {
    const overrides: Assignment[] = [];
    for (const name of Object.keys(given)) {
      if (this.definition.phases.some((phase) => phase.rate === name)) {
        this.report(`"${name}" is a rate, which a play cannot drive. Use set.`);
        return undefined;
      }
      const assignment = this.assignment(name, given[name] as FxValue);
      if (!assignment) return undefined;
      overrides.push(assignment);
    }
    return overrides;
  }

  check(inRange: boolean, what: string, value: number): boolean {
    if (inRange && Number.isFinite(value)) return true;
    this.report(`a ${what} of ${value} is not allowed.`);
    return false;
  }

  report(text: string): void {
    error(`actorfx: ${this.definition.material}: ${text}`);
  }

  /** True the first time for each text, so that a fault of the set-up is not logged in every frame. */
  isNew(text: string): boolean {
    return this.said.size < this.said.add(text).size;
  }

  private lookUp<T extends { name: string }>(items: T[], name: string, kind: string): T | undefined {
    const found = named(items, name);
    if (!found) {
      const valid = items.map((item) => item.name).join(", ") || "none";
      this.report(`there is no ${kind} "${name}"; it has ${valid}. Add it to the material and export again.`);
    }
    return found;
  }
}

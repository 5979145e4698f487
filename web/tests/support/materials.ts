/** For the effects that change nothing until they are given more than an amount. */
const settings: Partial<Record<string, string>> = { flow: 'velocity = [0.7, 0.3]' };

/** A material whose clip "show" holds this effect at 0.6. */
export function showing(effect: string): string {
  return `[effects.${effect}]
${settings[effect] ?? ''}
[clips.show]
loops = "forever"
${effect}.amount = 0.6`;
}

// Effects in combination, and every option of the founding three. tests/conformance has each alone.

const noise = (seed) => `{ kind = "simplex", size = 32, seed = ${seed} }`;

/** Needs a picture.png beside it. */
export const bothTargets = {
  empty: "",
  presets: 'use = ["hit", "die"]',
  burn: `per_actor = ["dissolve.edge_color"]
    [effects.dissolve]
    edge_ramp = ["#200", "#f40", "#ff8"]
    edge_glow = 2
    curve = "power"
    noise2 = ${noise(1)}
    noise_mix = "multiply"
    distort = 0.05
    shape = "linear"
    mode = "soft"
    [effects.flow]
    velocity = [0.25, 0]`,
  portal: `[effects.dissolve]
    edge_color = [4, 2, 0]
    edge_glow = 1
    curve = "smoothstep"
    noise = "picture.png"
    noise2 = ${noise(2)}
    noise_mix = "max"
    distort = 0.1
    distort_noise = ${noise(3)}
    shape = "radial"
    space = "uv"
    snap = true
    mode = "cutout"
    [effects.flow]
    texture = "picture.png"
    blend = "screen"`,
  pixels: `pixel_art = true
    use = ["hit", "die"]
    [effects.outline]
    [effects.squash]
    [effects.wave]`,
  colors: "[effects.adjust]\n[effects.tint]\n[effects.palette]\n[effects.shine]\n[effects.rim]",
  masks: "[effects.fade]\n[effects.wipe]\n[effects.hologram]",
  motion: "[effects.squash]\nshake = 0.1\n[effects.wave]\n[effects.outline]",
  glow: "[effects.glow]\nreach = 4\npulse = 0.5",
  blows: "[effects.impact]\n[effects.slice]\n[effects.lightning]\nbolt = 1",
  matter: "[effects.crack]\nglow = 1\n[effects.melt]\n[effects.twist]\npull = 0.5\nportal = 1",
  energy: "[effects.bubble]\n[effects.flame]\nreach = 3\n[effects.gradient]",
  breaking: "[effects.dissolve]\n[effects.embers]\n[effects.disintegrate]\n[effects.shatter]",
  names: '[effects.a]\neffect = "flash"\n[effects.v]\neffect = "outline"',
  flying: "[effects.motes]\n[effects.burst]",
};

export const spritesOnly = {
  screen: "[effects.glitch]\n[effects.pixelate]\n[effects.shadow]\n[effects.blur]",
  trail: "[effects.afterimage]",
};

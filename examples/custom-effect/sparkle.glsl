/* actorfx
format = 1
help = "Scatters twinkling stars over the actor."
targets = ["sprite", "mesh"]
order = 800

[params]
color = { type = "color", default = "#fffbe0", help = "The stars' colour." }
count = { type = "number", default = 5, range = [1, 32], help = "Stars across the frame." }
speed = { type = "number", default = 1, range = [0, 8], help = "Twinkles a second." }
dice = { type = "noise", filter = "nearest", default = { kind = "white", size = 32 }, help = "Gives each star its moment." }

[phases]
twinkle = { rate = "speed", flashes = 1 }
*/

void on_color(inout Pixel p) {
  // One star in each cell of a grid, every other row shifted by half a cell.
  vec2 grid = fx_place(p) * count;
  grid.x += 0.5 * floor(grid.y);
  float moment = fx_noise(dice, (floor(grid) + 0.5) / dice_size + fx_seed);
  float size = max(sin(6.2831853 * (twinkle + moment)), 0.0);

  vec2 arms = sqrt(abs(2.0 * fract(grid) - 1.0));
  float star = clamp((1.1 * size - arms.x - arms.y) * 6.0, 0.0, 1.0);
  fx_paint(p, color.rgb, star * amount);
}

/* actorfx
format = 1
help = "Fills the actor with one colour, as when it is hit."
targets = ["sprite", "mesh"]
order = 900
flashes = true

[params]
color = { type = "color", default = "#ffffff", help = "The colour at amount 1." }
*/

void on_color(inout Pixel p) {
  fx_paint(p, color.rgb, amount);
}

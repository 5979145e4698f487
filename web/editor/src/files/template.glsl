/* actorfx
format = 1
help = "Paints bands that run down the actor."
targets = ["sprite", "mesh"]

[params]
color = { type = "color", default = "#4de1ff", help = "The colour of the bands." }
bands = { type = "number", default = 6, range = [1, 40], help = "How many fit on the actor." }
speed = { type = "number", default = 1, range = [-8, 8], help = "Bands a second." }

[phases]
scroll = { rate = "speed" }
*/

void on_color(inout Pixel p) {
  float wave = sin(6.2831853 * (fx_place(p).y * bands - scroll));
  fx_paint(p, color.rgb, amount * smoothstep(0.2, 0.9, wave));
}

/* actorfx
format = 1
help = "Breaks a sprite into square cells of whole texels."
order = 160
# A cell may overhang the frame.
margin = "min(cell, limit * max(size.x, size.y)) / 2"

[params]
cell = { type = "number", default = 4, pixel_art = 2, range = [1, 128], help = "Texels a side at amount 1. It grows from 1 with the amount.", ignored_when = ['cell > limit * max(size.x, size.y)'] }
limit = { type = "number", default = 4, range = [0, 4], help = "Caps the cell at this share of the frame, so that one material suits large and small art." }
*/

void on_uv(inout Pixel p) {
  float side = floor(mix(1.0, min(cell, limit * max(fx_size.x, fx_size.y)), amount) + 0.5);
  if (side > 1.0) {
    vec2 corner = floor((floor(p.uv * fx_size) + 0.5) / side) * side;
    p.uv = (corner + floor(0.5 * side) + 0.5) / fx_size;
    // An outline is measured from the middles of cells, and must reach the next one.
    p.border += side - 1.0;
  }
}

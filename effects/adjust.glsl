/* actorfx
format = 1
help = "Changes hue, saturation, brightness and contrast; by default, turns the actor grey."
targets = ["sprite", "mesh"]
order = 300

[params]
hue = { type = "number", default = 0, range = [-360, 360], help = "Degrees round the colour wheel: 120 turns red into green." }
saturation = { type = "number", default = 0, range = [0, 4], help = "0 is grey, 1 unchanged." }
brightness = { type = "number", default = 1, range = [0, 16], help = "Multiplies the light: 1 is unchanged." }
contrast = { type = "number", default = 1, range = [0, 4], help = "About middle grey: 0 is flat, 1 unchanged." }

[[checks]]
when = "used(hue) && !used(saturation)"
param = "hue"
cause = "a change of hue cannot be seen, as saturation is 0"
cure = "Set saturation = 1 to keep the colours"
*/

// sRGB 128, in linear light.
const float middle_grey = 0.2159;

// Keeps the highest and the lowest channel, so that a vivid colour stays vivid.
vec3 turn(vec3 rgb, float sixths) {
  float high = max(rgb.r, max(rgb.g, rgb.b));
  float low = min(rgb.r, min(rgb.g, rgb.b));
  vec3 lean = (rgb.gbr - rgb.brg) / max(high - low, 0.0001);
  float sector = high == rgb.r ? lean.r : high == rgb.g ? lean.g + 2.0 : lean.b + 4.0;
  vec3 away = abs(mod(sector + sixths + vec3(3.0, 1.0, 5.0), 6.0) - 3.0);
  return mix(vec3(low), vec3(high), clamp(2.0 - away, 0.0, 1.0));
}

void on_color(inout Pixel p) {
#if used(hue)
  p.rgb = turn(p.rgb, hue * amount / 60.0);
#endif
  vec3 rgb = mix(vec3(fx_luminance(p.rgb)), p.rgb, saturation);
  rgb = middle_grey * pow(max(rgb, 0.0001) / middle_grey, vec3(contrast));
  p.rgb = mix(p.rgb, rgb * brightness, amount);
}

/* actorfx
format = 1
help = "Colours the actor, beneath any flash."
targets = ["sprite", "mesh"]
order = 400

[params]
color = { type = "color", default = "#ffa08c", help = "The colour. Its alpha scales the amount." }
mode = { type = "choice", choices = ["multiply", "add", "screen", "replace"], help = "How it combines with the actor." }
*/

void on_color(inout Pixel p) {
  float weight = amount * color.a;
#if mode == "add"
  fx_emit(p, color.rgb * weight);
#elif mode == "screen"
  p.rgb += max(1.0 - p.rgb, 0.0) * color.rgb * weight;
#elif mode == "replace"
  p.rgb = mix(p.rgb, color.rgb, weight);
#else
  p.rgb *= mix(vec3(1.0), color.rgb, weight);
#endif
}

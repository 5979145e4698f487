#include <iomanip>
#include <locale>
#include <sstream>

#include "core/text.hpp"
#include "exporters/cocos/plan.hpp"
#include "exporters/template.hpp"

namespace actorfx::detail {
namespace {

/// All the digits of a double, or phases would drift from those of a World.
std::string double_literal(double number) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << std::setprecision(17) << number;
  return text.str();
}

std::string clip_names(const MaterialData& material) {
  std::vector<std::string> literals;
  literals.reserve(material.clips.size());
  for (const Clip& clip : material.clips) {
    literals.push_back(string_literal(clip.name));
  }
  return literals.empty() ? "never" : join(literals, " | ");
}

std::string parameter_types(const MaterialData& material) {
  constexpr std::string_view by_count[] = {"number", "vec2", "vec3", "color"};
  std::string text;
  for (const Slot& slot : material.slots) {
    const int count = material.instances[slot.instance].settings[slot.param].value.count;
    text += string_literal(slot.name) + ": " + string_literal(by_count[count - 1]) + ";\n";
  }
  return text;
}

std::string parameter_entries(const MaterialData& material) {
  std::string text;
  for (const Slot& slot : material.slots) {
    const Value initial = material.instances[slot.instance].settings[slot.param].value;
    text += "{ name: " + string_literal(slot.name) + ", offset: " + std::to_string(slot.offset) +
            ", initial: " + list_literal(initial) + ", min: " + format_number(slot.def->min) +
            ", max: " + format_number(slot.def->max) + (slot.flashes ? ", flashes: true" : "") +
            " },\n";
  }
  return text;
}

std::string world_entries(const MaterialData& material) {
  std::string text;
  for (const WorldParam& param : material.in_world) {
    text += "{ kind: " + string_literal(param_kind_names[static_cast<std::size_t>(param.kind)]) +
            ", offset: " + std::to_string(param.offset) +
            ", count: " + std::to_string(param.count) + ", min: " + format_number(param.min) +
            ", max: " + format_number(param.max) + " },\n";
  }
  return text;
}

std::string phase_entries(const MaterialData& material) {
  std::string text;
  for (const Phase& phase : material.phases) {
    const Instance& instance = material.instances[phase.instance];
    const auto factor = [&](int param) {
      if (param < 0) {
        return list_literal(phase.count == 1 ? Value(1.0) : Value(Vec2{1, 1}));
      }
      return instance.slots[param] < 0 ? list_literal(instance.settings[param].value)
                                       : string_literal(material.slots[instance.slots[param]].name);
    };
    text += "{ name: " + string_literal(phase.name) + ", offset: " + std::to_string(phase.offset) +
            ", count: " + std::to_string(phase.count) + ", rate: " + factor(phase.def->rate) +
            ", scale: " + factor(phase.def->scale) +
            ", factor: " + double_literal(phase.def->factor) +
            ", period: " + double_literal(phase.def->period) +
            (phase.def->flashes > 0 ? ", flashes: " + double_literal(phase.def->flashes) : "") +
            " },\n";
  }
  return text;
}

std::string track_entry(const MaterialData& material, const Track& track) {
  std::vector<std::string> keys;
  keys.reserve(track.keys.size());
  for (const Key& key : track.keys) {
    keys.push_back("[" + std::to_string(key.time) + ", " +
                   string_literal(ease_names()[static_cast<std::size_t>(key.ease)]) + ", " +
                   list_literal(key.value) + "]");
  }
  const std::string strobe = track.peak_gap > 0
                                 ? ", strobe: { gap: " + double_literal(track.peak_gap) +
                                       ", mean: " + format_number(track.mean) + " }"
                                 : "";
  return "    { parameter: " + string_literal(material.slots[track.slot].name) + strobe +
         ", keys: [" + join(keys, ", ") + "] },\n";
}

std::string clip_entries(const MaterialData& material) {
  std::string text;
  for (const Clip& clip : material.clips) {
    text += "{\n  name: " + string_literal(clip.name) + ", length: " + std::to_string(clip.length) +
            ", loops: " + std::to_string(clip.loops) + ",";
    text += clip.yoyo ? " yoyo: true," : "";
    text += clip.hold ? " hold: true," : "";
    text += clip.hides ? " hides: true," : "";
    text += clip.reveals ? " reveals: true," : "";
    text += clip.ignore_retrigger ? " ignoreRetrigger: true," : "";
    text += clip.real_clock ? " realClock: true," : "";
    text += clip.flashes ? " flashes: true," : "";
    std::vector<std::string> markers;
    markers.reserve(clip.markers.size());
    for (const Marker& marker : clip.markers) {
      markers.push_back("[" + std::to_string(marker.time) + ", " + string_literal(marker.name) +
                        "]");
    }
    text += markers.empty() ? "" : "\n  markers: [" + join(markers, ", ") + "],";
    text += "\n  tracks: [\n";
    for (const Track& track : clip.tracks) {
      text += track_entry(material, track);
    }
    text += "  ],\n},\n";
  }
  return text;
}

/// What the component must know of each effect, to draw an actor on which it is active.
std::string effect_entries(const CocosPlan& plan) {
  const Traits& traits = plan.code.traits;
  const bool is_mesh = plan.target == Target::mesh;
  // The narrow soft edge of a cut is not worth a pass offscreen.
  const InstanceSet whole = is_mesh ? 0
                                    : traits.moves_uv | traits.reads_image | traits.reads_distance |
                                          traits.has_pieces | with_margins(plan) |
                                          (traits.blends & ~traits.cuts);
  std::string text;
  for (std::size_t i = 0; i < plan.material->instances.size(); ++i) {
    const Instance& instance = plan.material->instances[i];
    const auto has = [&](InstanceSet set) { return (set >> i & 1U) != 0; };
    const auto formula = [&](const std::string& name, const Expression& expression) {
      return ", " + name + ": " + formula_literal(plan, instance, expression);
    };
    if (!has(traits.applies)) {
      continue;
    }
    text += "{ name: " + string_literal(instance.name) + ", index: " + std::to_string(i);
    if (is_mesh) {
      text += has(traits.blends) ? ", translucent: true" : "";
      text += has(traits.widens_hull) ? ", hull: true" : "";
    } else {
      const PiecesDef& pieces = instance.effect->pieces;
      text += has(whole) ? ", whole: true" : "";
      text += has(traits.reads_distance) ? formula("reach", instance.effect->reach) : "";
      text += has(traits.has_pieces)
                  ? formula("pieces", pieces.count) + formula("behind", pieces.behind)
                  : "";
    }
    text += " },\n";
  }
  return text;
}

std::string layout_entries(const CocosPlan& plan) {
  const PackedInputs& actor = plan.actor;
  std::string places = plan.instanced ? "instanced: true,\n" : "";
  std::string values;
  for (const PlacedInput& placed : actor.items) {
    const ShaderInput& input = placed.input;
    if (input.name.empty()) {
      places += "seed: " + std::to_string(placed.at) + ",\n";
    } else {
      values += "  { from: " + std::to_string(input.offset) + ", to: " + std::to_string(placed.at) +
                ", count: " + std::to_string(input.count) +
                (placed.is_color() ? ", color: true" : "") + " }, // " + input.name + "\n";
    }
  }
  return "floats: " + std::to_string(actor.floats) + ",\n" + places + "values: [\n" + values + "],";
}

/// Accessors, which the editor shows and does not save. A tween can drive them too.
std::string slider_members(const MaterialData& material) {
  constexpr std::string_view form = R"(
@property({ range: [0, 1, 0.01], slide: true, displayName: $name, tooltip: $help })
get $member(): number {
  return this.get($name);
}
set $member(amount: number) {
  this.set($name, amount);
}
)";
  std::string text;
  for (const Instance& instance : material.instances) {
    text += fill_blanks(form, {{"name", string_literal(instance.name + ".amount")},
                               {"help", string_literal(instance.effect->help)},
                               {"member", instance.name + "Amount"}});
  }
  return text;
}

}  // namespace

std::string cocos_component(const CocosPlan& plan, const std::string& material_uuid) {
  const MaterialData& material = *plan.material;
  return fill_template("cocos/templates/component.ts.in",
                       {{"source", plan.source},
                        {"base", plan.target == Target::sprite ? "SpriteFx" : "MeshFx"},
                        {"decorators", material.instances.empty() ? "" : ", property"},
                        {"class", plan.class_name},
                        {"clip_type", plan.class_name + "Clip"},
                        {"clip_names", clip_names(material)},
                        {"parameter_type", plan.class_name + "Parameters"},
                        {"parameter_types", parameter_types(material)},
                        {"material", string_literal(plan.stem + ".mtl")},
                        {"uuid", string_literal(material_uuid)},
                        {"parameters", parameter_entries(material)},
                        {"signature", string_literal(plan.signature())},
                        {"in_world", world_entries(material)},
                        {"effects", effect_entries(plan)},
                        {"phases", phase_entries(material)},
                        {"clips", clip_entries(material)},
                        {"layout", layout_entries(plan)},
                        {"sliders", slider_members(material)}});
}

}  // namespace actorfx::detail

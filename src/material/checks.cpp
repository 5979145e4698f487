#include "material/checks.hpp"

#include "core/text.hpp"

namespace actorfx::detail {
namespace {

/// The innermost node that was written on this path of keys.
const Node& nearest_node(const Node& document, std::initializer_list<std::string_view> path) {
  const Node* node = &document;
  for (const std::string_view key : path) {
    if (node->find(key) == nullptr) {
      break;
    }
    node = node->find(key);
  }
  return *node;
}

/// By instance: the material or some clip raises its amount above 0.
std::vector<bool> find_shown(const MaterialData& material) {
  std::vector<bool> shown;
  for (const Instance& instance : material.instances) {
    shown.push_back(instance.settings[0].value[0] > 0);
  }
  for (const Clip& clip : material.clips) {
    for (const Track& track : clip.tracks) {
      const Slot& slot = material.slots[track.slot];
      if (slot.param == 0 && std::any_of(track.keys.begin(), track.keys.end(),
                                         [](const Key& key) { return key.value[0] > 0; })) {
        shown[slot.instance] = true;
      }
    }
  }
  return shown;
}

}  // namespace

void add_warnings(const Node& document, MaterialData& material) {
  for (const Instance& instance : material.instances) {
    for (const CheckDef& check : instance.effect->checks) {
      if (InstanceScope{material, instance}.holds(check.when)) {
        const std::string& param = instance.effect->params[check.param].name;
        material.warnings.push_back(
            nearest_node(document, {"effects", instance.name, param})
                .error(instance.name + "." + param + ": " + check.cause, check.cure));
      }
    }
  }
  const std::vector<bool> shown = find_shown(material);
  for (const Clip& clip : material.clips) {
    if (clip.length == 0 && !clip.tracks.empty() && !clip.hold && clip.loops != loops_forever) {
      material.warnings.push_back(
          nearest_node(document, {"clips", clip.name})
              .error(
                  "the clip " + quote(clip.name) + " has no length, so it drives nothing visible",
                  R"(Give it a duration, hold = true or loops = "forever")"));
    }
    for (const Track& track : clip.tracks) {
      const Slot& slot = material.slots[track.slot];
      const std::string& effect = material.instances[slot.instance].name;
      if (!shown[slot.instance]) {
        material.warnings.push_back(
            nearest_node(document, {"clips", clip.name, effect, slot.def->name})
                .error("the track " + quote(slot.name) + " drives nothing visible, as " + effect +
                           ".amount stays 0",
                       "Raise " + effect + ".amount in the clip, unless your code sets it"));
      }
    }
  }
}

}  // namespace actorfx::detail

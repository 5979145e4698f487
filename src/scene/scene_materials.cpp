#include "scene/scene_materials.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "material/builtin.hpp"
#include "material/compile.hpp"

namespace actorfx::detail {
namespace {

using ActorList = std::vector<std::size_t>;

/// Equal for equal values.
std::string value_key(const Node& node) {
  std::string key = std::to_string(static_cast<int>(node.kind)) + node.text + " " +
                    format_number(static_cast<float>(node.number)) + "[";
  for (const Node& item : node.items) {
    key += item.name + "=" + value_key(item);
  }
  return key + "]";
}

bool defines(const Node& document, std::string_view section, std::string_view name) {
  const Node* table = document.find(section);
  return table != nullptr && table->find(name) != nullptr;
}

/// The table at `key`. A new one, or one that replaces another kind of value, blames `place`.
Node& table_at(Node& parent, std::string_view key, const Node& place) {
  const Node* present = parent.find(key);
  if (present == nullptr || present->kind != Node::Kind::table) {
    parent.put(key, {.file = place.file, .line = place.line});
  }
  return parent.entry(key);
}

void put_setting(Node& document, const ActorPlan::Set& set) {
  Node* table = &document.entry("effects");
  std::string_view rest = set.name;
  for (auto dot = rest.find('.'); dot != std::string_view::npos; dot = rest.find('.')) {
    table = &table_at(*table, rest.substr(0, dot), *set.value);
    rest.remove_prefix(dot + 1);
  }
  table->put(rest, *set.value);
}

/// The preset that has a named instance of this name, if any.
std::string_view preset_with_instance(std::string_view instance) {
  for (const BuiltinFile& preset : builtin_presets()) {
    const Result<Node> document = parse_document(preset.text, preset.path);
    if (document && defines(*document, "effects", instance)) {
      return preset.name;
    }
  }
  return {};
}

/// Texels of distance field that an actor with these values reads, if all its effects stack.
double reach_of(const MaterialData& material, const std::vector<float>& values) {
  double sum = 0;
  for (const Instance& instance : material.instances) {
    const InstanceScope scope{material, instance, Target::sprite, values.data()};
    sum += instance.effect->reach.evaluate(std::cref(scope));
  }
  return sum;
}

/// Makes the materials of the actors that name one material file, or none.
class MaterialMaker {
 public:
  MaterialMaker(const std::vector<ActorPlan>& plans, const FileReader& files,
                SceneMaterials& scene_materials, std::vector<Error>& warnings)
      : plans_(plans), files_(files), scene_materials_(scene_materials), warnings_(warnings) {}

  Status make(Node document, const ActorList& actors) {
    ACTORFX_TRY(add_what_is_named(document, actors));
    ACTORFX_TAKE(base_, compile_material(document, files_));
    // Textures and modes are fixed in a material, so actors that differ in them part here.
    std::map<std::string, ActorList> variants;
    for (const std::size_t actor : actors) {
      std::string key;
      for (const ActorPlan::Set& set : plans_[actor].sets) {
        ACTORFX_TAKE(const bool numeric, is_numeric(set));
        key += numeric ? "" : set.name + "=" + value_key(*set.value);
      }
      variants[key].push_back(actor);
    }
    const std::size_t first = scene_materials_.materials.size();
    for (const auto& variant : variants) {
      ACTORFX_TRY(make_variant(document, variant.second));
    }
    scene_materials_.firsts.push_back(scene_materials_.materials[first]);
    return {};
  }

 private:
  Status add_what_is_named(Node& document, const ActorList& actors) {
    ACTORFX_TAKE(const Node merged, merge_presets(document));
    std::set<std::string_view> presets;
    std::map<std::string, const Node*> instances;
    for (const std::size_t actor : actors) {
      for (const ActorPlan::Play& play : plans_[actor].plays) {
        const std::string& clip = play.clip->text;
        if (!defines(merged, "clips", clip) && index_of(builtin_presets(), clip) >= 0) {
          presets.insert(clip);
        }
      }
      for (const ActorPlan::Set& set : plans_[actor].sets) {
        instances.emplace(set.name.substr(0, set.name.find('.')), set.value);
      }
    }
    for (const auto& [instance, place] : instances) {
      if (!defines(merged, "effects", instance)) {
        table_at(document.entry("effects"), instance, *place);
        if (index_of(builtin_effects(), instance) < 0) {
          presets.insert(preset_with_instance(instance));
        }
      }
    }
    presets.erase("");
    for (const std::string_view preset : presets) {
      // In front, so that the material's own choice of presets wins.
      std::vector<Node>& used = document.entry("use", Node::Kind::array).items;
      used.insert(used.begin(), document.make_string(preset));
    }
    return {};
  }

  [[nodiscard]] Result<bool> is_numeric(const ActorPlan::Set& set) const {
    const MaterialData& data = Access::data(base_);
    const std::size_t end = set.name.find('.', set.name.find('.') + 1);
    const Result<ParamRef> found = find_param(data, set.name.substr(0, end));
    if (!found) {
      return set.value->error(found.error().cause, found.error().cure);
    }
    const ParamDef& param = data.instances[found->instance].effect->params[found->param];
    return end == std::string::npos && component_count(param.type) > 0;
  }

  /// A value that all of `actors` set alike becomes the material's. The others are per actor.
  Status make_variant(Node document, const ActorList& actors) {
    struct Use {
      const ActorPlan::Set* first = nullptr;
      std::string key;
      std::size_t alike = 0;
    };
    std::map<std::string_view, Use> uses;
    for (const std::size_t actor : actors) {
      for (const ActorPlan::Set& set : plans_[actor].sets) {
        const std::string key = value_key(*set.value);
        Use& use = uses.try_emplace(set.name, Use{&set, key}).first->second;
        use.alike += key == use.key ? 1 : 0;
      }
    }
    for (const auto& [name, use] : uses) {
      if (use.alike == actors.size()) {
        put_setting(document, *use.first);
      } else {
        document.entry("per_actor", Node::Kind::array)
            .items.push_back(use.first->value->make_string(name));
      }
    }
    Material material = base_;
    if (!uses.empty()) {
      ACTORFX_TAKE(material, compile_material(document, files_));
    }
    warnings_.insert(warnings_.end(), material.warnings().begin(), material.warnings().end());

    const MaterialData& data = Access::data(material);
    const double usual_reach = reach_of(data, data.initial);
    double extra_reach = 0;
    for (const std::size_t actor : actors) {
      scene_materials_.material_of[actor] = scene_materials_.materials.size();
      std::vector<float> values = data.initial;
      for (const ActorPlan::Set& set : plans_[actor].sets) {
        if (uses[set.name].alike != actors.size()) {
          const int slot = data.find_slot(set.name);
          ACTORFX_TAKE(const Value value, read_value(*set.value, *data.slots[slot].def, warnings_));
          scene_materials_.values.push_back({actor, slot, value});
          std::copy_n(value.numbers.begin(), value.count, &values[data.slots[slot].offset]);
        }
      }
      extra_reach = std::max(extra_reach, reach_of(data, values) - usual_reach);
    }
    // A material's distance fields cover its own values, and some actor may have a wider outline.
    if (extra_reach > 0) {
      const double reach = std::min<double>(std::ceil(data.reach + extra_reach), max_reach);
      document.put("reach", {.kind = Node::Kind::number, .number = reach, .file = document.file});
      ACTORFX_TAKE(material, compile_material(document, files_));
    }
    scene_materials_.materials.push_back(std::move(material));
    return {};
  }

  const std::vector<ActorPlan>& plans_;
  const FileReader& files_;
  SceneMaterials& scene_materials_;
  std::vector<Error>& warnings_;
  Material base_;
};

}  // namespace

Result<SceneMaterials> make_scene_materials(const Scene& scene, const std::vector<ActorPlan>& plans,
                                            const FileReader& files, std::vector<Error>& warnings) {
  std::map<std::string, ActorList> by_file;
  for (std::size_t actor = 0; actor < plans.size(); ++actor) {
    by_file[plans[actor].material].push_back(actor);
  }
  SceneMaterials scene_materials;
  scene_materials.material_of.resize(plans.size());
  for (const auto& [path, actors] : by_file) {
    Node document{.file = scene.document.file};
    if (!path.empty()) {
      const Result<std::string> text = files.text(path);
      if (!text) {
        return scene.actors()[actors.front()].find("material")->failed_to_read(path, text.error());
      }
      ACTORFX_TAKE(document, parse_document(*text, path));
    }
    if (scene.pixel_art) {
      document.put("pixel_art", {.kind = Node::Kind::boolean, .number = 1, .file = document.file});
    }
    ACTORFX_TRY(
        MaterialMaker(plans, files, scene_materials, warnings).make(std::move(document), actors));
  }
  return scene_materials;
}

}  // namespace actorfx::detail

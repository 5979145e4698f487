#include "editor/clip_outline.hpp"

#include <deque>

#include "core/try.hpp"
#include "material/clip_reader.hpp"

namespace actorfx::web {
namespace {

detail::Node with_only(const detail::Node& table, detail::Node item) {
  return {.name = table.name, .items = {std::move(item)}, .file = table.file};
}

/// Gives the clip reader a material of stand-ins: a parameter for each track of one clip.
class ClipOutliner {
 public:
  using Json = nlohmann::ordered_json;

  explicit ClipOutliner(const detail::Node& clip) : node_(clip) {
    material_.instances.emplace_back().effect = std::make_shared<detail::EffectDef>();
  }

  Result<Json> outline() {
    ACTORFX_TRY(detail::expect_kind(node_, detail::Node::Kind::table));
    Json tracks = Json::array();
    detail::Ticks duration = 0;
    for (const detail::Node& entry : node_.items) {
      if (detail::names_effect(entry)) {
        for (const detail::Node& track : entry.items) {
          tracks.push_back(
              {{"instance", entry.name}, {"param", track.name}, {"keys", keys_of(entry, track)}});
        }
      } else if (entry.name == "duration") {
        ACTORFX_TAKE(const detail::Clip bare, read_clip(with_only(node_, entry), material_));
        duration = bare.length;
      }
    }
    ACTORFX_TAKE(const detail::Clip clip, read_clip(node_, material_));
    Json markers = Json::array();
    for (const detail::Marker& marker : clip.markers) {
      markers.push_back({{"time", detail::to_seconds(marker.time)}, {"name", marker.name}});
    }
    return Json{{"name", clip.name},
                {"length", detail::to_seconds(clip.length)},
                {"duration", detail::to_seconds(duration)},
                {"loops", clip.loops == detail::loops_forever ? Json("forever") : Json(clip.loops)},
                {"yoyo", clip.yoyo},
                {"hold", clip.hold},
                {"ignoresRetrigger", clip.ignore_retrigger},
                {"realClock", clip.real_clock},
                {"markers", markers},
                {"tracks", tracks}};
  }

 private:
  /// Adds the track's stand-in, which is of the narrowest type that the reader takes it for.
  Json keys_of(const detail::Node& effect, const detail::Node& track) {
    using Type = detail::ParamType;
    detail::ParamDef& param = params_.emplace_back();
    const std::string name = effect.name + "." + track.name;
    material_.slots.push_back({.name = name, .id = Name(name).id(), .def = &param});
    const detail::Node alone = with_only(node_, with_only(effect, track));
    for (const Type type : {Type::number, Type::vec2, Type::vec3, Type::color}) {
      param.type = type;
      if (const auto clip = read_clip(alone, material_)) {
        return clip->tracks.empty() ? Json::array() : keys_of(clip->tracks.front());
      }
    }
    return Json::array();
  }

  static Json keys_of(const detail::Track& track) {
    Json keys = Json::array();
    for (const detail::Key& key : track.keys) {
      Json numbers = Json::array();
      for (int i = 0; i < key.value.count; ++i) {
        numbers.push_back(key.value[i]);
      }
      keys.push_back({{"time", detail::to_seconds(key.time)},
                      {"numbers", key.value.count == 1 ? numbers[0] : numbers},
                      {"ease", detail::ease_names()[static_cast<int>(key.ease)]}});
    }
    return keys;
  }

  const detail::Node& node_;
  detail::MaterialData material_;
  std::deque<detail::ParamDef> params_;  ///< The slots point at them.
};

}  // namespace

Result<nlohmann::ordered_json> outline_clips(const detail::Node& document) {
  ACTORFX_TAKE(const auto nodes, detail::items_of(document, "clips", detail::Node::Kind::table));
  auto clips = nlohmann::ordered_json::array();
  for (const detail::Node& node : nodes) {
    ACTORFX_TAKE(auto clip, ClipOutliner(node).outline());
    clips.push_back(std::move(clip));
  }
  return clips;
}

}  // namespace actorfx::web

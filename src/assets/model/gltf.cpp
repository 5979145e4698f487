#include "actorfx/assets/gltf.hpp"

#include <algorithm>

#include "assets/model/gltf_document.hpp"
#include "core/geometry/math3d.hpp"
#include "core/try.hpp"

namespace actorfx {
namespace detail {
namespace {

Result<Transform> read_node_transform(const GltfDocument& document, const tinygltf::Node& node) {
  const auto fits = [](const std::vector<double>& numbers, std::size_t count) {
    return numbers.empty() || numbers.size() == count;
  };
  if (!fits(node.matrix, 16) || !fits(node.translation, 3) || !fits(node.rotation, 4) ||
      !fits(node.scale, 3)) {
    return document.error("a node's transform has the wrong count of numbers");
  }
  const auto filled = [](const std::vector<double>& numbers, Mat4 defaults) {
    std::copy(numbers.begin(), numbers.end(), defaults.begin());
    return defaults;
  };
  if (!node.matrix.empty()) {
    return to_transform(filled(node.matrix, {}));
  }
  const Mat4 q = filled(node.rotation, {0, 0, 0, 1});
  return Transform{column(filled(node.translation, {}), 0),
                   {q[0], q[1], q[2], q[3]},
                   column(filled(node.scale, {1, 1, 1}), 0)};
}

/// The file's nodes with parents before children.
struct GltfNodeOrder {
  std::vector<int> parents;  ///< Of each of the file's nodes, in the file.
  std::vector<int> order;
  std::vector<int> places;  ///< The reverse of `order`.
};

Result<GltfNodeOrder> order_gltf_nodes(const GltfDocument& document) {
  const auto& nodes = document.file.nodes;
  GltfNodeOrder out{std::vector<int>(nodes.size(), -1), {}, std::vector<int>(nodes.size())};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const int child : nodes[i].children) {
      ACTORFX_TRY(document.expect(nodes, child, "node"));
      if (out.parents[child] != -1) {
        return document.error("node " + std::to_string(child) + " has two parents");
      }
      out.parents[child] = static_cast<int>(i);
    }
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (out.parents[i] == -1) {
      out.order.push_back(static_cast<int>(i));
    }
  }
  for (std::size_t place = 0; place < out.order.size(); ++place) {
    out.places[out.order[place]] = static_cast<int>(place);
    for (const int child : nodes[out.order[place]].children) {
      out.order.push_back(child);
    }
  }
  if (out.order.size() != nodes.size()) {
    return document.error("a node is its own ancestor");
  }
  return out;
}

/// The nodes of the default scene; all of them in a file that has no scene.
Result<std::vector<int>> shown_gltf_nodes(const GltfDocument& document,
                                          const GltfNodeOrder& nodes) {
  const tinygltf::Model& file = document.file;
  if (file.scenes.empty()) {
    return nodes.order;
  }
  const int scene = file.defaultScene == -1 ? 0 : file.defaultScene;
  ACTORFX_TRY(document.expect(file.scenes, scene, "scene"));
  std::vector<bool> visible(file.nodes.size());
  for (const int root : file.scenes[scene].nodes) {
    ACTORFX_TRY(document.expect(file.nodes, root, "node"));
    visible[root] = true;
  }
  std::vector<int> shown;
  for (const int node : nodes.order) {
    const auto& flag =
        extension_value(file.nodes[node].extensions, "KHR_node_visibility", "visible");
    visible[node] =
        (visible[node] || (nodes.parents[node] != -1 && visible[nodes.parents[node]])) &&
        (!flag.IsBool() || flag.Get<bool>());
    if (visible[node]) {
      shown.push_back(node);
    }
  }
  return shown;
}

Result<AnimationChannel> read_gltf_channel(GltfDocument& document,
                                           const tinygltf::AnimationSampler& sampler,
                                           AnimatedProperty property, int node) {
  AnimationChannel channel{node, property};
  if (sampler.interpolation == "STEP") {
    channel.interpolation = Interpolation::step;
  } else if (sampler.interpolation == "CUBICSPLINE") {
    channel.interpolation = Interpolation::cubic;
  }
  const std::size_t width = property == AnimatedProperty::rotation ? 4 : 3;
  ACTORFX_TAKE(const auto times, document.read(sampler.input, "animation times", 1, 1));
  ACTORFX_TAKE(const auto values, document.read(sampler.output, "animation values", width, width));
  channel.times.assign(times.numbers.begin(), times.numbers.end());
  for (std::size_t i = 0; i < values.count; ++i) {
    channel.values.push_back(values.element(i));
  }
  return channel;
}

Result<ModelAnimation> read_gltf_animation(GltfDocument& document,
                                           const tinygltf::Animation& source,
                                           const std::vector<int>& places) {
  constexpr std::array<std::string_view, 3> paths = {"translation", "rotation", "scale"};
  ModelAnimation animation{source.name};
  for (const tinygltf::AnimationChannel& link : source.channels) {
    const auto path = std::find(paths.begin(), paths.end(), link.target_path) - paths.begin();
    if (path == std::ssize(paths)) {
      continue;
    }
    ACTORFX_TRY(document.expect(document.file.nodes, link.target_node, "node"));
    ACTORFX_TRY(document.expect(source.samplers, link.sampler, "animation sampler"));
    ACTORFX_TAKE(AnimationChannel channel,
                 read_gltf_channel(document, source.samplers[link.sampler],
                                   static_cast<AnimatedProperty>(path), places[link.target_node]));
    animation.duration = std::max<double>(animation.duration, channel.times.back());
    animation.channels.push_back(std::move(channel));
  }
  return animation;
}

}  // namespace

const tinygltf::Value& extension_value(const tinygltf::ExtensionMap& extensions,
                                       const char* extension, const char* key) {
  static const tinygltf::Value nothing;
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(key) ? found->second.Get(key) : nothing;
}

Result<std::vector<Mat4>> read_gltf_instances(GltfDocument& document, const tinygltf::Node& node) {
  constexpr std::size_t max_instances = 100'000;
  const auto& attributes =
      extension_value(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
  std::vector<Transform> copies;
  for (const std::string name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (!attributes.Has(name) || !attributes.Get(name).IsInt()) {
      continue;
    }
    const std::size_t width = name == "ROTATION" ? 4 : 3;
    ACTORFX_TAKE(const GltfNumbers values,
                 document.read(attributes.Get(name).GetNumberAsInt(), name, width, width));
    if (values.count > max_instances || (!copies.empty() && copies.size() != values.count)) {
      return document.error("a node's instances differ in number, or are more than 100,000");
    }
    copies.resize(values.count);
    for (std::size_t i = 0; i < values.count; ++i) {
      const auto [x, y, z, w] = values.element(i);
      if (name == "ROTATION") {
        copies[i].rotation = {x, y, z, w};
      } else {
        (name == "SCALE" ? copies[i].scale : copies[i].position) = {x, y, z};
      }
    }
  }
  std::vector<Mat4> matrices(std::max<std::size_t>(copies.size(), 1), identity_matrix);
  std::transform(copies.begin(), copies.end(), matrices.begin(), to_matrix);
  return matrices;
}

void warn_of_model(Model& model, std::string cause, std::string cure) {
  if (std::none_of(model.warnings.begin(), model.warnings.end(),
                   [&](const Error& warning) { return warning.cause == cause; })) {
    model.warnings.push_back({model.name, 0, std::move(cause), std::move(cure)});
  }
}

}  // namespace detail

Result<Model> parse_gltf(std::string_view bytes, std::string_view name, const GltfReader& reader) {
  ACTORFX_TAKE(auto document, detail::GltfDocument::parse(bytes, name, reader));
  ACTORFX_TAKE(const auto nodes, detail::order_gltf_nodes(document));
  Model model{std::string(name)};
  for (const int node : nodes.order) {
    const int parent = nodes.parents[node];
    ACTORFX_TAKE(const Transform rest,
                 detail::read_node_transform(document, document.file.nodes[node]));
    model.nodes.push_back(
        {parent == -1 ? -1 : nodes.places[parent], rest, document.file.nodes[node].name});
  }
  for (const auto& source : document.file.animations) {
    ACTORFX_TAKE(auto animation, detail::read_gltf_animation(document, source, nodes.places));
    if (animation.name.empty()) {
      animation.name = std::to_string(model.animations.size());
    }
    model.animations.push_back(std::move(animation));
  }
  const std::vector<std::string>& used = document.file.extensionsUsed;
  if (std::count(used.begin(), used.end(), "KHR_animation_pointer") > 0) {
    detail::warn_of_model(model, "animations of materials, lights and cameras are ignored",
                          "Animate the look with a clip instead");
  }
  ACTORFX_TAKE(const auto shown, detail::shown_gltf_nodes(document, nodes));
  ACTORFX_TRY(detail::read_gltf_meshes(document, reader, nodes.places, shown, model));
  ACTORFX_TRY(check_model(model));
  return model;
}

}  // namespace actorfx

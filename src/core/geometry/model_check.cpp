#include <algorithm>
#include <cmath>
#include <cstring>

#include "actorfx/core/model.hpp"
#include "core/limits.hpp"

namespace actorfx {
namespace {

/// What is wrong with a part of a model; empty if nothing is.
using ModelFault = std::string;

/// Checks every float of a type that is made of floats alone. The bound on their size keeps the
/// square of a length from overflowing.
template <class Floats>
bool is_usable(const Floats& item) {
  constexpr std::size_t bytes = sizeof(Floats);
  std::array<float, bytes / sizeof(float)> numbers{};
  std::memcpy(numbers.data(), &item, sizeof numbers);
  return std::all_of(numbers.begin(), numbers.end(), [](float n) { return std::abs(n) <= 1e18F; });
}

template <class Floats>
bool are_usable(const std::vector<Floats>& items) {
  return std::all_of(items.begin(), items.end(), is_usable<Floats>);
}

bool is_within(int index, int lowest, std::size_t count) {
  return index >= lowest && index < static_cast<std::int64_t>(count);
}

ModelFault primitive_fault(const Model& model, const Primitive& part) {
  const std::size_t count = part.positions.size();
  for (const std::size_t size :
       {part.normals.size(), part.uvs.size(), part.colors.size(), part.joints.size()}) {
    if (size != 0 && size != count) {
      return "has " + std::to_string(count) + " positions but " + std::to_string(size) +
             " of another attribute";
    }
  }
  if (part.weights.size() != part.joints.size()) {
    return "has not as many weights as joints";
  }
  const std::size_t corners = part.indices.empty() ? count : part.indices.size();
  if (corners == 0 || corners % 3 != 0) {
    return "has " + std::to_string(corners) + " corners, which do not make triangles";
  }
  for (const std::uint32_t index : part.indices) {
    if (index >= count) {
      return "uses vertex " + std::to_string(index) + " of " + std::to_string(count);
    }
  }
  for (const auto& joints : part.joints) {
    const std::uint16_t last = *std::max_element(joints.begin(), joints.end());
    if (last >= model.joints.size()) {
      return "uses joint " + std::to_string(last) + " of " + std::to_string(model.joints.size());
    }
  }
  const Surface& surface = part.surface;
  if (!is_within(surface.image, -1, model.images.size()) ||
      !is_within(surface.emission_image, -1, model.images.size())) {
    return "uses an image that the model lacks";
  }
  const bool usable = are_usable(part.positions) && are_usable(part.normals) &&
                      are_usable(part.uvs) && are_usable(part.colors) && are_usable(part.weights) &&
                      is_usable(surface.color) && is_usable(surface.emission) &&
                      is_usable(surface.alpha_cutoff);
  return usable ? "" : "holds a number that is huge or not finite";
}

ModelFault image_fault(const Model& /*model*/, const Image& image) {
  if (std::min(image.width, image.height) < 1 ||
      std::max(image.width, image.height) > detail::max_image_side) {
    return "must be from 1 to " + std::to_string(detail::max_image_side) + " pixels a side";
  }
  const bool whole = image.pixels.size() == std::size_t{4} * image.width * image.height;
  return whole ? "" : "has not four bytes for each pixel";
}

ModelFault node_fault(const Model& model, const ModelNode& node) {
  if (!is_within(node.parent, -1, &node - model.nodes.data())) {
    return "has a parent that does not come before it";
  }
  return is_usable(node.rest) ? "" : "holds a number that is huge or not finite";
}

ModelFault joint_fault(const Model& model, const Joint& joint) {
  if (!is_within(joint.node, -1, model.nodes.size())) {
    return "follows a node that the model lacks";
  }
  return is_usable(joint.inverse_bind) ? "" : "holds a number that is huge or not finite";
}

ModelFault animation_fault(const Model& model, const ModelAnimation& animation) {
  for (const AnimationChannel& channel : animation.channels) {
    if (!is_within(channel.node, 0, model.nodes.size())) {
      return "moves a node that the model lacks";
    }
    const std::size_t per_key = channel.interpolation == Interpolation::cubic ? 3 : 1;
    if (channel.times.empty() || channel.values.size() != per_key * channel.times.size()) {
      return "has " + std::to_string(channel.values.size()) + " values for " +
             std::to_string(channel.times.size()) + " times";
    }
    if (!are_usable(channel.times) || !are_usable(channel.values)) {
      return "holds a number that is huge or not finite";
    }
    if (!std::is_sorted(channel.times.begin(), channel.times.end())) {
      return "has times that run backwards";
    }
  }
  const bool lasts = std::isfinite(animation.duration) && animation.duration >= 0;
  return lasts ? "" : "has a duration that is negative or not finite";
}

template <class Part>
ModelFault first_fault(const Model& model, const char* kind, const std::vector<Part>& parts,
                       ModelFault (*fault_of)(const Model&, const Part&)) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (const ModelFault fault = fault_of(model, parts[i]); !fault.empty()) {
      return std::string(kind) + " " + std::to_string(i) + " " + fault;
    }
  }
  return {};
}

}  // namespace

Status check_model(const Model& model) {
  for (const ModelFault& fault :
       {ModelFault(model.primitives.empty() ? "the model has no triangles" : ""),
        first_fault(model, "primitive", model.primitives, primitive_fault),
        first_fault(model, "image", model.images, image_fault),
        first_fault(model, "node", model.nodes, node_fault),
        first_fault(model, "joint", model.joints, joint_fault),
        first_fault(model, "animation", model.animations, animation_fault)}) {
    if (!fault.empty()) {
      return Error{model.name, 0, fault, "Correct the model, or export it again"};
    }
  }
  return {};
}

}  // namespace actorfx

#include <algorithm>
#include <cstring>

#include "actorfx/core/model.hpp"
#include "core/geometry/math3d.hpp"
#include "core/text.hpp"

namespace actorfx {
namespace detail {
namespace {

using ChannelValue = std::array<float, 4>;

ChannelValue weigh_keys(const ChannelValue& a, float of_a, const ChannelValue& b, float of_b) {
  return {a[0] * of_a + b[0] * of_b, a[1] * of_a + b[1] * of_b, a[2] * of_a + b[2] * of_b,
          a[3] * of_a + b[3] * of_b};
}

ChannelValue slerp_keys(const ChannelValue& a, const ChannelValue& b, float t) {
  const float cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  const float side = cosine < 0 ? -1 : 1;
  if (cosine * side > 0.9995F) {
    return weigh_keys(a, 1 - t, b, t * side);
  }
  const float angle = std::acos(cosine * side);
  const float sine = std::sin(angle);
  return weigh_keys(a, std::sin((1 - t) * angle) / sine, b, side * std::sin(t * angle) / sine);
}

ChannelValue sample_channel(const AnimationChannel& channel, float time) {
  const bool cubic = channel.interpolation == Interpolation::cubic;
  const auto value = [&](std::size_t key) { return channel.values[cubic ? 3 * key + 1 : key]; };
  const auto& times = channel.times;
  const auto next =
      static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
  if (next == 0) {
    return value(0);
  }
  const std::size_t key = next - 1;
  if (next == times.size() || channel.interpolation == Interpolation::step) {
    return value(key);
  }
  const float span = times[next] - times[key];
  const float t = (time - times[key]) / span;
  if (cubic) {
    const float arrived = t * t * (3 - 2 * t);
    return weigh_keys(weigh_keys(value(key), 1 - arrived, value(next), arrived), 1,
                      weigh_keys(channel.values[3 * key + 2], t * (1 - t) * (1 - t),
                                 channel.values[3 * next], t * t * (t - 1)),
                      span);
  }
  return channel.property == AnimatedProperty::rotation
             ? slerp_keys(value(key), value(next), t)
             : weigh_keys(value(key), 1 - t, value(next), t);
}

void apply_channel(const AnimationChannel& channel, float time, Transform& node) {
  const ChannelValue v = sample_channel(channel, time);
  if (channel.property == AnimatedProperty::rotation) {
    node.rotation = {v[0], v[1], v[2], v[3]};
  } else {
    Vec3& target = channel.property == AnimatedProperty::scale ? node.scale : node.position;
    target = {v[0], v[1], v[2]};
  }
}

}  // namespace

std::array<float, 4> unit_weights(const std::array<float, 4>& weights) {
  const float sum = weights[0] + weights[1] + weights[2] + weights[3];
  if (sum <= 0) {
    return {1, 0, 0, 0};
  }
  return {weights[0] / sum, weights[1] / sum, weights[2] / sum, weights[3] / sum};
}

Mat4 skin_matrix(const Primitive& primitive, std::size_t vertex, std::span<const Mat4> pose) {
  if (primitive.joints.empty()) {
    return identity_matrix;
  }
  Mat4 blend{};
  const auto weights = unit_weights(primitive.weights[vertex]);
  for (std::size_t slot = 0; slot < 4; ++slot) {
    const Mat4& joint = pose[primitive.joints[vertex][slot]];
    for (std::size_t i = 0; i < 16; ++i) {
      blend[i] += joint[i] * weights[slot];
    }
  }
  return blend;
}

}  // namespace detail

Result<int> find_animation(const Model& model, std::string_view name) {
  const int index = detail::index_of(model.animations, name);
  if (index >= 0) {
    return index;
  }
  return Error{model.name, 0, "the model has no animation " + detail::quote(name),
               model.animations.empty()
                   ? "It has none at all; export it with its animations"
                   : detail::suggest(name, detail::names_of(model.animations))};
}

void sample_pose(const Model& model, int animation, double seconds, std::vector<Mat4>& pose) {
  // The output also serves as scratch space, so that posing allocates nothing: after the joints'
  // matrices it holds one for each node, first its own transform and then its place in the model.
  const std::size_t count = model.joints.size();
  pose.resize(count + model.nodes.size());
  const auto store = [&](std::size_t node, const Transform& local) {
    std::memcpy(pose[count + node].data(), &local, sizeof(local));
  };
  const auto load = [&](std::size_t node) {
    Transform local;
    std::memcpy(static_cast<void*>(&local), pose[count + node].data(), sizeof(local));
    return local;
  };
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    store(i, model.nodes[i].rest);
  }
  if (animation >= 0 && static_cast<std::size_t>(animation) < model.animations.size()) {
    const auto time = static_cast<float>(std::clamp(seconds, -1e30, 1e30));
    for (const AnimationChannel& channel : model.animations[animation].channels) {
      Transform local = load(channel.node);
      detail::apply_channel(channel, time, local);
      store(channel.node, local);
    }
  }
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const int parent = model.nodes[i].parent;
    const Mat4 local = to_matrix(load(i));
    pose[count + i] = parent < 0 ? local : detail::multiply(pose[count + parent], local);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Joint& joint = model.joints[i];
    pose[i] = joint.node < 0 ? identity_matrix
                             : detail::multiply(pose[count + joint.node], joint.inverse_bind);
  }
  pose.resize(count);
}

Bounds model_bounds(const Model& model, std::span<const Mat4> pose) {
  std::vector<Mat4> rest;
  if (pose.size() != model.joints.size()) {
    sample_pose(model, -1, 0, rest);
    pose = rest;
  }
  Bounds bounds = detail::empty_bounds;
  for (const Primitive& primitive : model.primitives) {
    for (std::size_t i = 0; i < primitive.positions.size(); ++i) {
      detail::include(bounds, detail::transform_point(detail::skin_matrix(primitive, i, pose),
                                                      primitive.positions[i]));
    }
  }
  return detail::is_empty(bounds) ? Bounds{} : bounds;
}

}  // namespace actorfx

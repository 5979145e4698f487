#include <algorithm>
#include <numeric>
#include <tuple>

#include "assets/model/gltf_document.hpp"
#include "core/geometry/math3d.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t max_model_joints = 65536;

/// A run of Model::joints.
struct JointRange {
  std::size_t first = 0;
  std::size_t count = 0;
};

bool all_below(const std::vector<double>& numbers, std::size_t limit) {
  return std::all_of(numbers.begin(), numbers.end(), [limit](double number) {
    return number >= 0 && number < static_cast<double>(limit);
  });
}

std::vector<std::uint32_t> triangle_list(const std::vector<std::uint32_t>& corners, int mode) {
  if (mode == TINYGLTF_MODE_TRIANGLES) {
    return {corners.data(), corners.data() + corners.size() / 3 * 3};
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      list.insert(list.end(), {corners[i - 1], corners[i], corners[0]});
    } else {
      list.insert(list.end(), {corners[i - 2], corners[i - 1 + i % 2], corners[i - i % 2]});
    }
  }
  return list;
}

void append_primitive(Primitive& whole, const Primitive& part) {
  const auto base = static_cast<std::uint32_t>(whole.positions.size());
  const auto append = [](auto& to, const auto& from) {
    to.insert(to.end(), from.begin(), from.end());
  };
  append(whole.positions, part.positions);
  append(whole.normals, part.normals);
  append(whole.uvs, part.uvs);
  append(whole.colors, part.colors);
  append(whole.joints, part.joints);
  append(whole.weights, part.weights);
  for (const std::uint32_t index : part.indices) {
    whole.indices.push_back(base + index);
  }
}

/// Turns the triangles round if the matrix mirrors.
void keep_facing_out(const Mat4& matrix, Primitive& part) {
  if (determinant(matrix) < 0) {
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
      std::swap(part.indices[i], part.indices[i + 1]);
    }
  }
}

void move_vertices(const Mat4& matrix, Primitive& part) {
  for (Vec3& position : part.positions) {
    position = transform_point(matrix, position);
  }
  for (Vec3& normal : part.normals) {
    normal = transform_normal(matrix, normal);
  }
}

class GltfMeshReader {
 public:
  GltfMeshReader(GltfDocument& document, const GltfReader& reader, const std::vector<int>& places,
                 Model& model)
      : document_(document), reader_(reader), places_(places), model_(model) {
    moves_.resize(model.nodes.size());
    for (const ModelAnimation& animation : model.animations) {
      for (const AnimationChannel& channel : animation.channels) {
        moves_[channel.node] = true;
      }
    }
    for (const ModelNode& node : model.nodes) {
      const Mat4 local = to_matrix(node.rest);
      if (node.parent >= 0 && moves_[node.parent]) {
        moves_[rest_.size()] = true;
      }
      rest_.push_back(node.parent < 0 ? local : multiply(rest_[node.parent], local));
    }
  }

  Status add_node(int index) {
    const tinygltf::Node& node = document_.file.nodes[index];
    if (node.mesh == -1) {
      return {};
    }
    ACTORFX_TRY(document_.expect(document_.file.meshes, node.mesh, "mesh"));
    const tinygltf::Mesh& mesh = document_.file.meshes[node.mesh];
    ModelPart origin{node.name.empty() ? mesh.name : node.name, places_[index]};
    if (origin.name.empty()) {
      origin.name = std::to_string(index);
    }
    ACTORFX_TAKE(const std::vector<Mat4> copies, read_gltf_instances(document_, node));
    for (const tinygltf::Primitive& source : mesh.primitives) {
      if (source.mode < TINYGLTF_MODE_TRIANGLES || source.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        warn_of_model(model_, "points and lines are left out", "Turn them into triangles");
      } else if (source.attributes.contains("POSITION")) {
        ACTORFX_TRY(add_primitive(source, node.skin, copies, origin));
      }
      if (!source.targets.empty()) {
        warn_of_model(model_, "morph targets are ignored", "Animate with joints instead");
      }
    }
    return {};
  }

 private:
  Status add_primitive(const tinygltf::Primitive& source, int skin, const std::vector<Mat4>& copies,
                       ModelPart origin) {
    if (!surfaces_.contains(source.material)) {
      ACTORFX_TAKE(surfaces_[source.material],
                   read_gltf_surface(document_, reader_, source.material, images_, model_));
    }
    const GltfSurface& surface = surfaces_[source.material];
    ACTORFX_TAKE(Primitive part, read_vertices(source, surface));
    ACTORFX_TAKE(part.indices, read_triangles(source, part.positions.size()));
    if (part.indices.empty()) {
      return {};
    }
    if (skin != -1 && source.attributes.contains("JOINTS_0")) {
      ACTORFX_TAKE(const JointRange joints, read_skin(skin));
      ACTORFX_TRY(read_influences(source, joints, part));
    } else {
      ACTORFX_TRY(repeat_at(copies, part));
      ACTORFX_TRY(place_rigid(origin.node, part));
    }
    const auto [group, added] =
        groups_.try_emplace({source.material, part.normals.empty(), part.uvs.empty(),
                             part.colors.empty(), part.joints.empty()},
                            model_.primitives.size());
    if (added) {
      model_.primitives.push_back({.surface = surface.surface});
    }
    ACTORFX_TRY(document_.reserve(origin.name.size()));
    origin.primitive = group->second;
    origin.first_vertex = model_.primitives[group->second].positions.size();
    origin.vertex_count = part.positions.size();
    model_.parts.push_back(std::move(origin));
    append_primitive(model_.primitives[group->second], part);
    return {};
  }

  Status repeat_at(const std::vector<Mat4>& copies, Primitive& part) {
    if (copies.size() == 1 && copies.front() == identity_matrix) {
      return {};
    }
    constexpr std::uint64_t vertex_bytes = 128;
    ACTORFX_TRY(document_.reserve(
        copies.size() * (vertex_bytes * part.positions.size() + 8 * part.indices.size())));
    Primitive all;
    for (const Mat4& matrix : copies) {
      Primitive copy = part;
      keep_facing_out(matrix, copy);
      move_vertices(matrix, copy);
      append_primitive(all, copy);
    }
    part = std::move(all);
    return {};
  }

  /// Has no elements if the primitive lacks the attribute.
  Result<GltfNumbers> attribute(const tinygltf::Primitive& source, const std::string& name,
                                std::size_t narrowest, std::size_t widest) {
    const auto found = source.attributes.find(name);
    if (found == source.attributes.end()) {
      return GltfNumbers{};
    }
    ACTORFX_TAKE(GltfNumbers numbers, document_.read(found->second, name, narrowest, widest));
    // The positions are read first, so their accessor exists.
    if (numbers.count != document_.file.accessors[source.attributes.at("POSITION")].count) {
      return document_.error(name + " and POSITION of one primitive differ in length");
    }
    return numbers;
  }

  Result<Primitive> read_vertices(const tinygltf::Primitive& source, const GltfSurface& surface) {
    ACTORFX_TAKE(const auto positions, attribute(source, "POSITION", 3, 3));
    ACTORFX_TAKE(const auto normals, attribute(source, "NORMAL", 3, 3));
    ACTORFX_TAKE(const auto uvs,
                 attribute(source, "TEXCOORD_" + std::to_string(surface.uv_set), 2, 2));
    ACTORFX_TAKE(const auto colors, attribute(source, "COLOR_0", 3, 4));
    if (uvs.count == 0 && std::max(surface.surface.image, surface.surface.emission_image) >= 0) {
      warn_of_model(model_,
                    "a texture needs UV set " + std::to_string(surface.uv_set) +
                        ", which its mesh lacks, so it shows one texel",
                    "Export the model with all its UVs");
    }
    Primitive part;
    for (std::size_t i = 0; i < positions.count; ++i) {
      const auto p = positions.element(i);
      part.positions.push_back({p[0], p[1], p[2]});
    }
    for (std::size_t i = 0; i < normals.count; ++i) {
      const auto n = normals.element(i);
      part.normals.push_back({n[0], n[1], n[2]});
    }
    const auto& m = surface.uv_matrix;
    for (std::size_t i = 0; i < uvs.count; ++i) {
      const auto uv = uvs.element(i);
      part.uvs.push_back({m[0] * uv[0] + m[1] * uv[1] + m[2], m[3] * uv[0] + m[4] * uv[1] + m[5]});
    }
    for (std::size_t i = 0; i < colors.count; ++i) {
      const auto c = colors.element(i, 1);
      part.colors.push_back({c[0], c[1], c[2], c[3]});
    }
    return part;
  }

  Result<std::vector<std::uint32_t>> read_triangles(const tinygltf::Primitive& source,
                                                    std::size_t vertices) {
    std::vector<std::uint32_t> corners(vertices);
    std::iota(corners.begin(), corners.end(), 0);
    if (source.indices != -1) {
      ACTORFX_TAKE(const auto indices, document_.read(source.indices, "indices", 1, 1));
      if (!all_below(indices.numbers, vertices)) {
        return document_.error("accessor " + std::to_string(source.indices) +
                               " has an index past the " + std::to_string(vertices) + " vertices");
      }
      corners.assign(indices.numbers.begin(), indices.numbers.end());
    }
    return triangle_list(corners, source.mode);
  }

  Status expect_room_for_joints(std::size_t count) const {
    if (model_.joints.size() + count > max_model_joints) {
      return Error{model_.name, 0, "the model has more than 65,536 joints", "Simplify or split it"};
    }
    return {};
  }

  Result<JointRange> read_skin(int index) {
    if (skins_.contains(index)) {
      return skins_[index];
    }
    ACTORFX_TRY(document_.expect(document_.file.skins, index, "skin"));
    const tinygltf::Skin& skin = document_.file.skins[index];
    ACTORFX_TRY(expect_room_for_joints(skin.joints.size()));
    GltfNumbers binds;
    if (skin.inverseBindMatrices != -1) {
      ACTORFX_TAKE(binds, document_.read(skin.inverseBindMatrices, "inverseBindMatrices", 16, 16));
      if (binds.count < skin.joints.size()) {
        return document_.error("a skin has fewer inverse bind matrices than joints");
      }
    }
    const JointRange range{model_.joints.size(), skin.joints.size()};
    for (std::size_t i = 0; i < range.count; ++i) {
      ACTORFX_TRY(document_.expect(document_.file.nodes, skin.joints[i], "node"));
      Joint joint{places_[skin.joints[i]]};
      if (binds.count > 0) {
        std::copy_n(&binds.numbers[16 * i], 16, joint.inverse_bind.begin());
      }
      model_.joints.push_back(joint);
    }
    return skins_[index] = range;
  }

  /// Keeps the four strongest joints of each vertex.
  Status read_influences(const tinygltf::Primitive& source, JointRange range, Primitive& part) {
    const auto first = static_cast<std::uint16_t>(range.first);
    part.joints.assign(part.positions.size(), {first, first, first, first});
    part.weights.resize(part.positions.size());
    for (int set = 0; source.attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
      ACTORFX_TAKE(const auto joints, attribute(source, "JOINTS_" + std::to_string(set), 4, 4));
      ACTORFX_TAKE(const auto weights, attribute(source, "WEIGHTS_" + std::to_string(set), 4, 4));
      if (weights.count == 0) {
        return document_.error("a primitive has joints but no weights");
      }
      for (std::size_t i = 0; i < joints.numbers.size(); ++i) {
        auto& kept = part.weights[i / 4];
        const auto weakest = std::min_element(kept.begin(), kept.end()) - kept.begin();
        const auto weight = static_cast<float>(weights.numbers[i]);
        if (weight <= kept[weakest]) {
          continue;
        }
        const double joint = joints.numbers[i];
        const bool within = joint >= 0 && joint < static_cast<double>(range.count);
        if (!within) {
          return document_.error("a vertex uses a joint past the " + std::to_string(range.count) +
                                 " of its skin");
        }
        kept[weakest] = weight;
        part.joints[i / 4][weakest] = static_cast<std::uint16_t>(first + joint);
      }
    }
    return {};
  }

  /// Binds the part to its node if that moves, and otherwise puts it where the node is.
  Status place_rigid(int place, Primitive& part) {
    const Mat4& rest = rest_[place];
    keep_facing_out(rest, part);
    if (moves_[place]) {
      if (rigid_place_ != place) {
        ACTORFX_TRY(expect_room_for_joints(1));
        rigid_place_ = place;
        rigid_joint_ = static_cast<std::uint16_t>(model_.joints.size());
        model_.joints.push_back({place});
      }
      part.joints.assign(part.positions.size(),
                         {rigid_joint_, rigid_joint_, rigid_joint_, rigid_joint_});
      part.weights.assign(part.positions.size(), {1, 0, 0, 0});
      return {};
    }
    move_vertices(rest, part);
    return {};
  }

  GltfDocument& document_;
  const GltfReader& reader_;
  const std::vector<int>& places_;
  Model& model_;
  std::vector<Mat4> rest_;   ///< Of each of the model's nodes, in the model.
  std::vector<bool> moves_;  ///< Likewise: an animation moves it or a node above it.
  std::map<int, int> images_;
  std::map<int, GltfSurface> surfaces_;
  std::map<int, JointRange> skins_;
  /// From a material and the attributes that are missing, to a place in Model::primitives.
  std::map<std::tuple<int, bool, bool, bool, bool>, std::size_t> groups_;
  /// The last rigid node to get a joint, which its other primitives share.
  int rigid_place_ = -1;
  std::uint16_t rigid_joint_ = 0;
};

}  // namespace

Status read_gltf_meshes(GltfDocument& document, const GltfReader& reader,
                        const std::vector<int>& places, const std::vector<int>& shown,
                        Model& model) {
  GltfMeshReader meshes(document, reader, places, model);
  for (const int node : shown) {
    ACTORFX_TRY(meshes.add_node(node));
  }
  return {};
}

}  // namespace actorfx::detail
